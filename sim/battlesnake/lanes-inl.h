// The numbers of a batch, with one match in each lane of a vector: see interface-inl.h. Included
// once for each Highway target, inside its namespace.

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<std::int32_t>;
using UnsignedTag = hn::RebindToUnsigned<Tag>;

inline constexpr int lane_count = hn::MaxLanes(Tag());

struct Mask {
  hn::Mask<Tag> raw;

  HWY_INLINE Mask() : raw(hn::FirstN(Tag(), 0)) {}
  HWY_INLINE Mask(hn::Mask<Tag> lanes) : raw(lanes) {}
};

// Sums and products wrap round, comparisons are signed and shifts to the right are not.
struct Int {
  hn::Vec<Tag> raw;

  Int() = default;
  HWY_INLINE Int(hn::Vec<Tag> lanes) : raw(lanes) {}
  HWY_INLINE Int(std::int32_t each) : raw(hn::Set(Tag(), each)) {}
};
using Bits = Int;

HWY_INLINE Mask operator&&(Mask a, Mask b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Mask operator||(Mask a, Mask b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Mask operator!(Mask a) { return hn::Not(a.raw); }
HWY_INLINE Mask either(Mask a, Mask b) { return a || b; }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag(), mask.raw); }
HWY_INLINE bool may_be_any(Mask /*mask*/) { return true; }

HWY_INLINE hn::Vec<UnsignedTag> as_unsigned(Int a) { return hn::BitCast(UnsignedTag(), a.raw); }
HWY_INLINE Int as_signed(hn::Vec<UnsignedTag> a) { return hn::BitCast(Tag(), a); }

HWY_INLINE Bits computed_now(Bits value) { return value; }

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
  return as_signed(hn::Shr(as_unsigned(a), as_unsigned(by)));
}
HWY_INLINE Int operator>>(Int a, int by) {
  return as_signed(hn::ShiftRightSame(as_unsigned(a), by));
}
HWY_INLINE Mask operator==(Int a, Int b) { return hn::Eq(a.raw, b.raw); }
HWY_INLINE Mask operator!=(Int a, Int b) { return hn::Ne(a.raw, b.raw); }
HWY_INLINE Mask operator<(Int a, Int b) { return hn::Lt(a.raw, b.raw); }
HWY_INLINE Mask operator>(Int a, Int b) { return b < a; }
HWY_INLINE Mask operator<=(Int a, Int b) { return !(b < a); }
HWY_INLINE Mask operator>=(Int a, Int b) { return !(a < b); }
HWY_INLINE Int min(Int a, Int b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Int max(Int a, Int b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Int count_bits(Int a) { return as_signed(hn::PopulationCount(as_unsigned(a))); }
HWY_INLINE int sum_of(Int a) { return hn::GetLane(hn::SumOfLanes(Tag(), a.raw)); }

// `bit` has one bit set in each lane.
HWY_INLINE Mask has_bit(Int bits, Int bit) { return hn::TestBit(bits.raw, bit.raw); }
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

HWY_INLINE Int lane_numbers() { return hn::Iota(Tag(), 0); }

// A bit for each lane.
HWY_INLINE std::uint32_t lanes_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Tag(), mask.raw, bytes.data());
  return lane_count > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

HWY_INLINE int in_lane(const Int& from, int lane) {
  assert(lane >= 0 && lane < lane_count);
  std::int32_t value = 0;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&from) + lane * sizeof value,
              sizeof value);
  return value;
}
HWY_INLINE void set_lane(Int& to, int lane, std::int32_t value) {
  assert(lane >= 0 && lane < lane_count);
  std::memcpy(reinterpret_cast<std::byte*>(&to) + lane * sizeof value, &value, sizeof value);
}

struct SeatVisit {
  int seat;
  Mask in;
};
struct SeatRange {
  Bits set;
  int seat;
  int seats;

  HWY_INLINE SeatVisit operator*() const { return {seat, has_bit(set, seat_bits[seat])}; }
  HWY_INLINE void operator++() { ++seat; }
  HWY_INLINE bool operator!=(int last) const { return seat != last; }
  [[nodiscard]] HWY_INLINE SeatRange begin() const { return *this; }
  [[nodiscard]] HWY_INLINE int end() const { return seats; }

  // This is 1 << seat. A broadcast from memory is one instruction, and from a register two.
  static constexpr std::array<int, max_snakes> seat_bits{
      1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
};
HWY_INLINE SeatRange each_of(Bits set, const Setup& config) { return {set, 0, config.seats}; }
