#pragma once

#include <memory>

#include "replay/render/frame.h"
#include "replay/render/pool.h"

namespace agon::render {

// Bytes of each pool.
struct Need {
  std::size_t fast = 0;
  std::size_t chip = 0;
};

struct Pools {
  MemoryPool fast;  // the scene, module data and work space
  MemoryPool chip;  // frame buffers
};

// A constant table with no data of its own. `open` returns the private pointer of one app, which
// comes back as `data` in every other call. Calls that a module has no use for are null.
struct Module {
  std::string_view name;
  Slot slot = Slot::display;
  Types types{};
  Need (*need)(const Tags& tags) = nullptr;
  void* (*open)(const Tags& tags, Pools& pools) = nullptr;
  void (*close)(void* data) = nullptr;
  void (*run)(void* data, Frame& frame) = nullptr;  // its stage; Display sends the buffer out
  void (*hear)(void* data, const Tag& user_tag) = nullptr;

  void (*clear)(void* data, Frame& frame) = nullptr;                      // Display
  void (*finish)(void* data) = nullptr;                                   // Display
  Art (*load)(std::string_view text, std::string_view origin) = nullptr;  // Loader
};

// The table of a module whose data is a class like this one:
//
//   struct Outline {
//     static Need need(const Tags& tags);  // beyond the object itself
//     Outline(const Tags& tags, Pools& pools);
//     void run(Frame& frame);
//   };
template <class Data>
constexpr Module make_module(std::string_view name, Slot slot, Types types) {
  Module table{name, slot, types};
  table.need = [](const Tags& tags) {
    const Need more = Data::need(tags);
    return Need{more.fast + MemoryPool::bytes_for<Data>(), more.chip};
  };
  table.open = [](const Tags& tags, Pools& pools) -> void* {
    return std::construct_at(pools.fast.take<Data>(1).data(), tags, pools);
  };
  table.close = [](void* data) { std::destroy_at(static_cast<Data*>(data)); };
  table.run = [](void* data, Frame& frame) { static_cast<Data*>(data)->run(frame); };
  return table;
}

// The modules that an app can choose from, in order of registration.
class Registry {
 public:
  static constexpr int slot_limit = 16;

  // With the built-in modules. A program adds its own to a copy.
  static const Registry& builtin();

  // Throws bad input for a reserved or full slot, or a name that the slot already has.
  void add(const Module& table);

  [[nodiscard]] std::span<const Module> modules(Slot slot) const {
    return slots_[static_cast<int>(slot)];
  }

 private:
  std::array<std::vector<Module>, slot_count> slots_;
};

}  // namespace agon::render
