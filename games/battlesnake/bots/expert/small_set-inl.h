// The set of cells for small boards. evaluator.cpp includes this once for each instruction set.

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

// A CellSet whose four words are the lanes of one vector, which makes a race twice as fast.
class alignas(32) SmallSet {
 public:
  using Plain = CellSet<4, 16>;
  static constexpr bool fits(const Config& config) { return Plain::fits(config); }

  SmallSet() : words_(hn::Zero(Tag())) {}

  SmallSet operator&(const SmallSet& other) const { return SmallSet(words_ & other.words_); }
  SmallSet operator|(const SmallSet& other) const { return SmallSet(words_ | other.words_); }
  SmallSet operator^(const SmallSet& other) const { return SmallSet(words_ ^ other.words_); }
  [[nodiscard]] SmallSet without(const SmallSet& other) const {
    return SmallSet(hn::AndNot(other.words_, words_));
  }
  [[nodiscard]] bool empty() const { return hn::AllTrue(Tag(), words_ == hn::Zero(Tag())); }
  [[nodiscard]] int size() const { return plain().size(); }
  [[nodiscard]] int links() const { return plain().links(); }

  void add(Cell cell) {
    Plain cells = plain();
    cells.add(cell);
    *this = SmallSet(cells);
  }

  template <bool Wrapped>
  [[nodiscard]] SmallSet neighbours(const Config& config) const {
    if constexpr (Wrapped) return SmallSet(plain().neighbours<true>(config));
    const Words below = rotated({3, 0, 1, 2}) << load({16, 0, 0, 0});
    const Words above = rotated({1, 2, 3, 0}) >> load({0, 0, 0, 16});
    return SmallSet(hn::ShiftLeft<1>(words_) | hn::ShiftRight<1>(words_) | below | above);
  }

 private:
  using Tag = hn::FixedTag<std::uint64_t, 4>;
  using Words = hn::Vec<Tag>;
  using Four = std::array<std::uint64_t, 4>;

  explicit SmallSet(Words words) : words_(words) {}
  explicit SmallSet(const Plain& cells) : words_(load(cells.words)) {}

  static Words load(const Four& words) { return hn::LoadU(Tag(), words.data()); }
  [[nodiscard]] Words rotated(const Four& order) const {
    return hn::TableLookupLanes(words_, hn::IndicesFromVec(Tag(), load(order)));
  }
  [[nodiscard]] Plain plain() const {
    Plain cells;
    hn::StoreU(words_, Tag(), cells.words.data());
    return cells;
  }

  Words words_;
};

#else

using SmallSet = CellSet<3, 12>;

#endif
