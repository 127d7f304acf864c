#include "replay/render/app.h"

#include <mutex>

#include "runtime/error.h"

namespace agon::render {
namespace {

std::mutex apps_mutex;
std::vector<const App*> app_list;

constexpr bool needs_refresh(TagId id) { return id < TagId::fast_pool; }
constexpr bool sizes_a_pool(TagId id) { return id >= TagId::fast_pool && id <= TagId::max_objects; }

Tags with(Tags tags, const std::vector<Tag>& changes) {
  for (const Tag& tag : changes) tags.set(tag);
  return tags;
}

Need need_of(const Engine& engine, const Tags& tags) {
  Need total{.fast = MemoryPool::bytes_for<Object>(tags.number(TagId::max_objects))};
  for (const Module* table : engine) {
    const Need need = table->need != nullptr ? table->need(tags) : Need{};
    total.fast += need.fast;
    total.chip += need.chip;
  }
  return total;
}

void require_room(const Need& need, const Pools& pools) {
  const auto require = [](std::string_view name, std::size_t bytes, const MemoryPool& pool) {
    if (bytes <= pool.size()) return;
    throw bad_input("the {0} pool is too small. Set {0}_pool to {1} bytes or more.", name, bytes);
  };
  require("fast", need.fast, pools.fast);
  require("chip", need.chip, pools.chip);
}

Pools reserve_pools(const Engine& engine, const Tags& tags) {
  const Need need = need_of(engine, tags);
  const std::size_t chip = tags.number(TagId::chip_pool);
  Pools pools{MemoryPool(tags.number(TagId::fast_pool)), MemoryPool(chip == 0 ? need.chip : chip)};
  require_room(need, pools);
  return pools;
}

}  // namespace

App::App(const std::vector<Tag>& tags, Registry registry)
    : registry_(std::move(registry)),
      asked_(with({}, tags)),
      choice_(choose_engine(registry_, asked_, {})),
      pools_(reserve_pools(choice_.engine, asked_)),
      scene_(pools_.fast.keep<Object>(asked_.number(TagId::max_objects))),
      frame_{tags_, scene_} {
  asked_.set({TagId::chip_pool, static_cast<std::int64_t>(pools_.chip.size())});
  open();
  pass_on_user_tags(tags);
  const std::scoped_lock lock(apps_mutex);
  app_list.push_back(this);
}

App::~App() {
  close();
  const std::scoped_lock lock(apps_mutex);
  std::erase(app_list, this);
}

void App::set_tags(const std::vector<Tag>& tags) {
  Tags changed = with(asked_, tags);
  for (const Tag& tag : changed.list()) {
    if (sizes_a_pool(tag.id) && tag != asked_[tag.id]) {
      throw bad_input("the pools and max_objects cannot change. Set them when adding the app.");
    }
  }
  for (const Tag& tag : changed.list()) {
    if (tag == asked_[tag.id] || tag == tags_[tag.id]) continue;
    tags_.set(tag);
    if (needs_refresh(tag.id)) frame_.flags |= Flag::refresh;
  }
  asked_ = std::move(changed);
  measure_scene();
  pass_on_user_tags(tags);
}

void App::set_flags(std::uint32_t bits, bool on) {
  bits &= Flag::shared;
  frame_.flags = on ? frame_.flags | bits : frame_.flags & ~bits;
}

Art App::load(std::string_view text, std::string_view origin) const {
  return module_in(Slot::loader).load(text, origin);
}

void App::init_frame() {
  if ((frame_.flags & Flag::refresh) != 0) refresh();
  module_in(Slot::display).clear(data_of(Slot::display), frame_);
}

void App::realize_frame() {
  frame_.dropped_faces = scene_.dropped_faces();
  run(Slot::core);
  set_flags(Flag::overflow, frame_.dropped_faces > 0);
  run(Slot::light);
  while (!frame_.waiting.empty()) {
    run(Slot::broker);
    run(Slot::draw);
  }
  run(Slot::fx);
}

void App::display_frame() { run(Slot::display); }

void App::finish() {
  const Module& display = module_in(Slot::display);
  if (display.finish != nullptr) display.finish(data_of(Slot::display));
}

void App::run(Slot slot) {
  if (const Module& table = module_in(slot); table.run != nullptr) table.run(data_of(slot), frame_);
}

void App::refresh() {
  frame_.flags &= ~Flag::refresh;
  const Choice running = choice_;
  try {
    Choice next = choose_engine(registry_, asked_, running.engine);
    require_room(need_of(next.engine, asked_), pools_);
    close();
    choice_ = std::move(next);
    open();
  } catch (const Error&) {
    for (const Tag& tag : opened_with_.list()) {
      if (needs_refresh(tag.id)) asked_.set(tag);
    }
    choice_ = {running.engine};
    publish_tags();
    if (open_count_ == 0) open();
    throw;
  }
}

void App::open() {
  publish_tags();
  try {
    for (const Module* table : choice_.engine) {
      private_[open_count_] = table->open != nullptr ? table->open(tags_, pools_) : nullptr;
      ++open_count_;
    }
  } catch (const Error&) {
    close();
    throw;
  }
  // The name of a module that was replaced no longer says what the app wants.
  for (const Repair& repair : choice_.repairs) asked_.set({tag_of(repair.slot), std::string()});
  opened_with_ = asked_;
}

void App::close() {
  while (open_count_ > 0) {
    const Module& table = *choice_.engine[--open_count_];
    if (table.close != nullptr) table.close(private_[open_count_]);
  }
  pools_.fast.release();
  pools_.chip.release();
}

void App::publish_tags() {
  tags_ = asked_;
  for (const Module* table : choice_.engine) {
    tags_.set({tag_of(table->slot), std::string(table->name)});
  }
  measure_scene();
}

void App::measure_scene() {
  const Rectangle area = viewport(tags_);
  scene_.resolution = std::max(1, std::min(area.width, area.height));
}

void App::pass_on_user_tags(const std::vector<Tag>& tags) {
  for (const Tag& tag : tags) {
    if (static_cast<int>(tag.id) < first_user_tag) continue;
    for (const Module* table : choice_.engine) {
      if (table->hear != nullptr) table->hear(data_of(table->slot), tag);
    }
  }
}

std::vector<const App*> apps() {
  const std::scoped_lock lock(apps_mutex);
  return app_list;
}

}  // namespace agon::render
