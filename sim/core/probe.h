#pragma once

// A game's step calls `probe.enter(Phase::move)` as each of its named phases begins.
namespace agon {

// Used whenever nobody is profiling; the marks compile to nothing.
struct NoProbe {
  constexpr void enter(auto /*phase*/) const {}
};

// Shows the running phase to a sampling timer, and tells a tracer of each change.
struct PhaseProbe {
  volatile int phase = 0;
  void (*on_enter)(PhaseProbe&) = nullptr;

  void enter(auto next) {
    phase = static_cast<int>(next);
    if (on_enter != nullptr) [[unlikely]]
      on_enter(*this);
  }
};

}  // namespace agon
