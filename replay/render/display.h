#pragma once

#include <utility>

#include "replay/render/module.h"

// A Display is two buffers and a sink, which takes each finished frame:
//
//   struct Window {
//     explicit Window(const Tags& tags);  // made anew at each refresh; see the `target` tag
//     void send(const FrameBuffer& buffer, const Tags& tags);
//     void finish();  // optional
//   };
//   registry.add(make_display<Window, Format::chunky24>("sdl"));
namespace agon::render {

template <class Sink, Format PixelFormat>
class DoubleBuffered {
 public:
  static Need need(const Tags& tags) {
    return {.chip = 2 * MemoryPool::bytes_for<std::uint8_t>(layout(tags).size())};
  }

  DoubleBuffered(const Tags& tags, Pools& pools) : sink_(tags), back_(layout(tags)), front_(back_) {
    for (FrameBuffer* buffer : {&back_, &front_}) {
      buffer->pixels = pools.chip.take<std::uint8_t>(buffer->size()).data();
      // The spare bits of a planar row are never drawn.
      std::ranges::fill(buffer->bytes(), 0);
    }
  }

  void clear(Frame& frame) {
    frame.buffer = back_;
    frame.shown = front_;
    fill(back_, {0, 0, back_.width, back_.height}, frame.scene.background);
  }

  void run(Frame& frame) {
    sink_.send(back_, frame.tags);
    std::swap(back_, front_);
    frame.buffer = back_;
    frame.shown = front_;
  }

  void finish() {
    if constexpr (requires { sink_.finish(); }) sink_.finish();
  }

 private:
  static FrameBuffer layout(const Tags& tags) {
    const auto number = [&](TagId id) { return static_cast<int>(tags.number(id)); };
    return FrameBuffer::layout(PixelFormat, number(TagId::width), number(TagId::height),
                               number(TagId::depth));
  }

  Sink sink_;
  FrameBuffer back_;
  FrameBuffer front_;
};

template <class Sink, Format PixelFormat>
constexpr Module make_display(std::string_view name) {
  using Data = DoubleBuffered<Sink, PixelFormat>;
  Module table = make_module<Data>(name, Slot::display, {0, static_cast<int>(PixelFormat)});
  table.clear = [](void* data, Frame& frame) { static_cast<Data*>(data)->clear(frame); };
  table.finish = [](void* data) { static_cast<Data*>(data)->finish(); };
  return table;
}

}  // namespace agon::render
