#include "replay/render/renderer.h"

#include "replay/render/app.h"
#include "replay/render/display.h"
#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"

namespace agon::render {
namespace {

// A screen takes its pixels through the painter, so its display has nothing left to send.
struct NoOutput {
  explicit NoOutput(const Tags& /*tags*/) {}
  void send(const FrameBuffer& /*buffer*/, const Tags& /*tags*/) {}
};

std::vector<Tag> module_tags(const EngineOptions& options) {
  std::vector<Tag> tags;
  if (!options.camera.empty()) {
    const bool top = choose("camera", options.camera, name_list("top", "3d")) == 0;
    tags.push_back({TagId::core, top ? "ortho" : "persp"});
  }
  for (const std::string_view choice : options.modules) {
    const std::vector<std::string_view> parts = split(choice, '=');
    if (parts.size() != 2 || trimmed(parts[1]).empty()) {
      throw bad_input("'{}' does not choose a module. Write SLOT=NAME, such as light=soft.",
                      excerpt(choice));
    }
    const auto slot = static_cast<Slot>(choose("slot", trimmed(parts[0]), names_of(Slot{})));
    tags.push_back({tag_of(slot), std::string(trimmed(parts[1]))});
  }
  return tags;
}

}  // namespace

bool EngineOptions::tilted() const {
  Tags chosen;
  for (const Tag& tag : module_tags(*this)) chosen.set(tag);
  return same_name(chosen.text(TagId::core), "persp");
}

std::vector<Tag> EngineOptions::tags(std::string_view display, const std::vector<Tag>& more) const {
  // Generous, since pages of a pool that no frame reaches take up no memory.
  std::vector<Tag> tags{{TagId::display, std::string(display)},
                        {TagId::repair, no_repair ? 0 : 1},
                        {TagId::cut_distance, 1000000},
                        {TagId::max_vertices, 1 << 20},
                        {TagId::max_faces, 1 << 19},
                        {TagId::fast_pool, std::int64_t{80 * mebibyte}}};
  for (const Tag& tag : module_tags(*this)) {
    const std::string& name = get<std::string>(tag.value);
    if (tag.id == TagId::display && !same_name(name, display)) {
      throw bad_input("this output needs the display '{}'. Leave out 'display={}'.", display,
                      excerpt(name));
    }
    tags.push_back(tag);
  }
  tags.insert(tags.end(), more.begin(), more.end());
  return tags;
}

std::string EngineOptions::repair_notice(const App& app) const {
  if (modules.empty()) return {};
  std::string notice;
  for (const auto& [slot, before, after] : app.repairs()) {
    notice += notice.empty() ? "Repaired the choice of modules:" : ",";
    notice += fmt::format(" {} {} -> {}", name_of(slot), before, after);
  }
  return notice;
}

Renderer::Renderer(const EngineOptions& options, std::string_view display, const Path& file,
                   Size size, int top_margin)
    : app_(add_app(options.tags(display, {{TagId::output, file.string()},
                                          {TagId::width, size.width},
                                          {TagId::height, size.height},
                                          {TagId::top_margin, top_margin}}))),
      repair_notice_(options.repair_notice(*app_)) {}

Renderer::Renderer(const EngineOptions& options, std::string_view display) {
  constexpr auto two_largest_frames = std::int64_t{2} * 3 * size_limit * size_limit;
  Registry registry = Registry::builtin();
  registry.add(make_display<NoOutput, Format::planar>("term"));
  registry.add(make_display<NoOutput, Format::chunky24>("sdl"));
  app_ = add_app(options.tags(display, {{TagId::chip_pool, two_largest_frames}}), registry);
  repair_notice_ = options.repair_notice(*app_);
}

Renderer::~Renderer() = default;

Scene& Renderer::scene() { return app_->scene(); }

void Renderer::set_view(Size size, bool tilted, bool paused) {
  app_->set_tags({{TagId::width, std::min(size.width, size_limit)},
                  {TagId::height, std::min(size.height, size_limit)},
                  {TagId::core, tilted ? "persp" : "ortho"}});
  app_->set_flags(Flag::paused, paused);
}

void Renderer::set_frame_ms(int frame_ms) { app_->set_tags({{TagId::frame_ms, frame_ms}}); }

std::int64_t Renderer::draw(const Painter& painter) {
  app_->init_frame();
  app_->realize_frame();
  painter(app_->frame_buffer());
  app_->display_frame();
  return app_->dropped_faces();
}

void Renderer::finish() { app_->finish(); }

}  // namespace agon::render
