#include "bots/plugin/plugin_bot.h"

#include <fmt/ranges.h>

#include "bots/host.h"
#include "bots/plugin/host.h"
#include "bots/process/spec.h"
#include "os/file_watch.h"
#include "runtime/actions.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

agon_bot find_bot(const PluginSpec& spec, std::string_view game) {
  std::vector<RegisteredBot> bots = load_plugin(spec.library).bots;
  std::erase_if(bots, [&](const RegisteredBot& bot) {
    return !bot.game.empty() && !same_name(bot.game, game);
  });
  if (bots.empty()) {
    throw bad_input("{} has no bot that plays {}. Check the game that it gives to add_bot.",
                    spec.library.string(), game);
  }
  if (!spec.bot.empty()) return choose_named("plugin bot", spec.bot, bots).calls;
  if (bots.size() == 1) return bots.front().calls;
  std::vector<std::string> names;
  for (const RegisteredBot& bot : bots) names.push_back("#" + printable(bot.name));
  throw bad_input("{} has several bots. Add one of these to its path: {}.", spec.library.string(),
                  fmt::join(names, ", "));
}

// A bot whose code runs in this process, which a crash or a hang takes along. It marks each call in
// the context, where a BotHost sees it. When a match is played again after a call that killed its
// process, the bot repeats that fault and does not make the call.
class PluginBot final : public Bot {
 public:
  PluginBot(BotContext& context, PluginSpec spec, FileWatch* watch)
      : context_(context),
        game_(context.game.name),
        spec_(std::move(spec)),
        watch_(watch),
        valid_(*context.game.action_type) {
    seat_.context = &context;
    seat_.log = Log(context.limits);
  }

  void try_out(const Simulation& simulation) override {
    const auto blame = [](const FatalCall& fatal) {
      return machine_failed("the plugin cannot start: it {}.", fatal.fault.detail);
    };
    try {
      run_in_host(
          context_, [&] { return start_and_end(simulation); }, blame);
    } catch (const Error& error) {
      if (error.code() == ExitCode::bad_input) throw;
      throw CannotStart(error.what());
    }
  }

  void start(const Seating& seating) override {
    const Simulation& simulation = seating.simulation;
    static_cast<agon_seat&>(seat_) = {game_.c_str(),
                                      seating.seat,
                                      simulation.seats(),
                                      seating.seed,
                                      to_c(simulation.config()),
                                      to_c(simulation.view(seating.seat))};
    seat_.simulation = &simulation;
    seat_.legal = simulation.legal(seating.seat);
    seat_.log.keep_times(seating.keeps_times);
    mark_ = &context_.call_mark->call;
    // Only this process writes the count, so it needs no locked increment.
    std::atomic<std::int64_t>& starts = context_.call_mark->starts;
    starts.store(starts.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    const auto fatal = std::ranges::find(context_.fatal_calls, seating.seat,
                                         [](const FatalCall& each) { return each.call.seat; });
    fatal_ = fatal == context_.fatal_calls.end() ? nullptr : &*fatal;
    brain_ = nullptr;
    started_ = false;
    context_.seat_watches[seating.seat].store(watch_, std::memory_order_relaxed);
    if (calls_.play == nullptr && watch_ != nullptr) watch_files();
    call(PluginCall::starting, [&] {
      if (calls_.play == nullptr) calls_ = find_bot(spec_, game_);
      if (calls_.start != nullptr) brain_ = calls_.start(&seat_);
      started_ = true;
    });
  }

  ActionBits play(const void* /*view*/, int tick) override {
    if (seat_.log.wants_times()) [[unlikely]]
      return timed_move(tick);
    return move(tick);
  }

  BotNotes end(int rank, std::int64_t score) override {
    if (started_ && fatal_ == nullptr && calls_.end != nullptr) {
      // A crash here is charged to the bot's last move, since a finished match takes no forfeit.
      mark(last_tick_);
      seat_.log.begin_tick(LogPart::ending);
      calls_.end(brain_, rank, score);
      mark_->store({}, std::memory_order_relaxed);
      plugin_mistake.clear();
    }
    return seat_.log.take();
  }

 private:
  [[gnu::always_inline]] ActionBits move(int tick) {
    ActionBits action = 0;
    seat_.log.begin_tick(tick);
    call(tick, [&] { action = calls_.play(brain_, &seat_, tick); });
    if (!valid_.holds(action)) [[unlikely]]
      refuse(action);
    return action;
  }

  [[gnu::noinline]] ActionBits timed_move(int tick) {
    const Clock::time_point begun = Clock::now();
    const ActionBits action = move(tick);
    seat_.log.add_move_time(Clock::now() - begun);
    return action;
  }

  void watch_files() {
    const auto of_running_plugin = [&context = context_]() -> FileWatch* {
      const int seat = context.call_mark->call.load().seat;
      return seat == PluginCall::nobody ? nullptr : context.seat_watches[seat].load();
    };
    if (!watch_this_thread(of_running_plugin)) watch_->note(FileEvent::Kind::unseen);
  }

  std::string start_and_end(const Simulation& simulation) {
    try {
      start({simulation, 0, 0, 0});
    } catch (const Fault& fault) {
      throw machine_failed("the plugin cannot start: {}", fault.detail);
    }
    return end(1, 0).log;
  }

  // Packed by hand, since the compiler would take a slower way through a vector register.
  void mark(int tick) const {
    const std::uint64_t call =
        static_cast<std::uint64_t>(tick) << 32 | static_cast<std::uint32_t>(seat_.index);
    mark_->store(std::bit_cast<PluginCall>(call), std::memory_order_relaxed);
  }

  void call(int tick, auto into_plugin) {
    if (fatal_ != nullptr && tick >= fatal_->call.tick) [[unlikely]]
      repeat_fault();
    last_tick_ = tick;
    mark(tick);
    try {
      into_plugin();
    } catch (...) {
      blame_for_exception();
    }
    mark_->store({}, std::memory_order_relaxed);
    if (!plugin_mistake.empty()) [[unlikely]]
      blame_for_mistake();
  }

  [[noreturn, gnu::noinline]] void repeat_fault() const { throw Fault(fatal_->fault); }

  [[noreturn, gnu::noinline]] void blame_for_exception() const {
    mark_->store({}, std::memory_order_relaxed);
    plugin_mistake.clear();
    try {
      throw;
    } catch (const Error&) {
      throw;  // agon's own: the library could not be loaded
    } catch (const std::exception& exception) {
      throw Fault{FaultKind::crash,
                  fmt::format("threw an exception: {}", excerpt(exception.what()))};
    } catch (...) {
      throw Fault{FaultKind::crash, "threw an exception"};
    }
  }

  [[noreturn, gnu::noinline]] static void blame_for_mistake() {
    throw Fault{FaultKind::bad_reply, std::exchange(plugin_mistake, "")};
  }

  [[noreturn, gnu::noinline]] void refuse(ActionBits action) const {
    throw Fault{FaultKind::bad_reply,
                fmt::format("returned {}, which is not an action of {}", action, game_)};
  }

  BotContext& context_;
  std::string game_;
  PluginSpec spec_;
  FileWatch* watch_;
  ActionRange valid_;
  agon_bot calls_{};
  PluginSeat seat_ = PluginSeat();
  std::atomic<PluginCall>* mark_ = nullptr;
  const FatalCall* fatal_ = nullptr;  // of this seat in this match
  void* brain_ = nullptr;
  bool started_ = false;
  int last_tick_ = PluginCall::starting;
};

}  // namespace

PluginSpec::PluginSpec(const Entrant& entrant) {
  const std::string rest = entrant.spec.substr(entrant.spec.find(':') + 1);
  const std::size_t hash = rest.rfind('#');
  const bool names_bot = hash != std::string::npos && rest.find('/', hash) == std::string::npos;
  library = entrant.folder / (names_bot ? rest.substr(0, hash) : rest);
  if (names_bot) bot = rest.substr(hash + 1);
}

std::unique_ptr<Bot> open_plugin_bot(BotContext& context, const Entrant& entrant) {
  if (context.limits.sandbox) {
    throw bad_input(
        "a plugin runs inside agon and cannot be sandboxed. Enter it as a cmd: bot, or leave out "
        "--sandbox.");
  }
  PluginSpec spec(entrant);
  std::error_code unknown;
  if (!is_regular_file(spec.library, unknown)) {
    throw machine_failed("there is no file {}. Build the plugin first.", spec.library.string());
  }
  return std::make_unique<PluginBot>(context, std::move(spec), entrant.watch);
}

}  // namespace agon
