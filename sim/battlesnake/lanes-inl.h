// Lanes of a vector, one match in each, under the names that single.h gives to plain numbers.
// Included once for each Highway target, inside its namespace.

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<std::int32_t>;
using UnsignedTag = hn::RebindToUnsigned<Tag>;

inline constexpr int lane_count = hn::MaxLanes(Tag());

struct Mask {
  hn::Mask<Tag> raw = hn::FirstN(Tag(), 0);
};

// Sums and products wrap round, comparisons are signed and shifts to the right are not.
struct Int {
  hn::Vec<Tag> raw;

  Int() = default;
  HWY_INLINE Int(hn::Vec<Tag> lanes) : raw(lanes) {}
  HWY_INLINE Int(std::int32_t each) : raw(hn::Set(Tag(), each)) {}
};
using Bits = Int;

HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask either(Mask a, Mask b) { return a || b; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag(), mask.raw); }
HWY_INLINE bool maybe(Mask /*mask*/) { return true; }

HWY_INLINE Int operator+(Int a, Int b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Int operator-(Int a, Int b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Int operator*(Int a, Int b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Int operator&(Int a, Int b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Int operator|(Int a, Int b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Int operator^(Int a, Int b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Int without(Int a, Int b) { return hn::AndNot(b.raw, a.raw); }
HWY_INLINE Int operator<<(Int a, Int by) { return hn::Shl(a.raw, by.raw); }
HWY_INLINE Int operator<<(Int a, int by) { return hn::ShiftLeftSame(a.raw, by); }
HWY_INLINE Int operator>>(Int a, Int by) {
  const UnsignedTag bits;
  return hn::BitCast(Tag(), hn::Shr(hn::BitCast(bits, a.raw), hn::BitCast(bits, by.raw)));
}
HWY_INLINE Int operator>>(Int a, int by) {
  return hn::BitCast(Tag(), hn::ShiftRightSame(hn::BitCast(UnsignedTag(), a.raw), by));
}
HWY_INLINE Mask operator==(Int a, Int b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Int a, Int b) { return {hn::Ne(a.raw, b.raw)}; }
HWY_INLINE Mask operator<(Int a, Int b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Int a, Int b) { return b < a; }
HWY_INLINE Mask operator<=(Int a, Int b) { return !(b < a); }
HWY_INLINE Mask operator>=(Int a, Int b) { return !(a < b); }
HWY_INLINE Int min(Int a, Int b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Int max(Int a, Int b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Int abs(Int a) { return hn::Abs(a.raw); }

// `bit` has one bit set in each lane.
HWY_INLINE Mask has_bit(Int bits, Int bit) { return {hn::TestBit(bits.raw, bit.raw)}; }
HWY_INLINE Int select(Mask mask, Int yes, Int no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
HWY_INLINE Int only_if(Mask mask, Int value) { return hn::IfThenElseZero(mask.raw, value.raw); }
HWY_INLINE Int one_if(Mask mask) { return only_if(mask, 1); }

HWY_INLINE Int lookup(const std::array<int, 4>& table, int index) { return table[index]; }
HWY_INLINE Int lookup(const std::array<int, 4>& table, Int index) {
  const auto entries = hn::LoadDup128(Tag(), table.data());
  return hn::TableLookupLanes(entries, hn::IndicesFromVec(Tag(), index.raw));
}

HWY_INLINE Mask first_lanes(int count) { return {hn::FirstN(Tag(), count)}; }
HWY_INLINE Mask only_lane(int lane) { return Int(hn::Iota(Tag(), 0)) == lane; }
HWY_INLINE int first_lane_of(Mask mask) {
  return static_cast<int>(hn::FindFirstTrue(Tag(), mask.raw));
}
HWY_INLINE int in_lane(Int value, int lane) { return hn::ExtractLane(value.raw, lane); }
HWY_INLINE int sum_of(Int value) { return hn::GetLane(hn::SumOfLanes(Tag(), value.raw)); }

struct SeatVisit {
  int seat;
  Mask in;
};
struct SeatRange {
  Bits set;
  int seat;
  int seats;

  HWY_INLINE SeatVisit operator*() const { return {seat, has_bit(set, 1 << seat)}; }
  HWY_INLINE void operator++() { ++seat; }
  HWY_INLINE bool operator!=(int last) const { return seat != last; }
  [[nodiscard]] HWY_INLINE SeatRange begin() const { return *this; }
  [[nodiscard]] HWY_INLINE int end() const { return seats; }
};
HWY_INLINE SeatRange each_of(Bits set, const Config& config) { return {set, 0, config.seats}; }
