#pragma once

#include "python/binding/env.h"
#include "python/policy_run.h"
#include "python/sample_reader.h"
#include "tournament/openings.h"

namespace agon::python {

struct BoundSamples {
  SampleReader reader;
  Guard guard;
};

inline py::dict read_samples(BoundSamples& bound, int most) {
  const Observer& observer = bound.reader.observer();
  const auto parts = static_cast<int>(observer.actions().parts().size());
  Observed observed(observer, {most});
  py::array_t<std::uint16_t> action(parts > 1 ? ArrayShape{most, parts} : ArrayShape{most});
  std::vector<SampleFacts> facts(most);
  const SampleBatch batch{facts, observed.bytes(), observed.mask.mutable_data(),
                          action.mutable_data()};
  bound.guard.without_gil([&] { facts.resize(bound.reader.read(batch)); });

  const py::slice written(0, std::ssize(facts), 1);
  const auto column = [&]<class Item>(Item SampleFacts::*member) {
    py::array_t<Item> items(std::ssize(facts));
    std::ranges::transform(facts, items.mutable_data(), member);
    return items;
  };
  py::dict named;
  named["observation"] = observed.observation[written];
  named["mask"] = observed.mask[written];
  named["action"] = action[written];
  named["outcome"] = column(&SampleFacts::outcome);
  named["rank"] = column(&SampleFacts::rank);
  named["score"] = column(&SampleFacts::score);
  named["match"] = column(&SampleFacts::match);
  named["tick"] = column(&SampleFacts::tick);
  named["seat"] = column(&SampleFacts::seat);
  named["bot"] = column(&SampleFacts::bot);
  return named;
}

inline void bind_runs(py::module_& module, Games games) {
  module.def("bot_names", [games](const std::string& path) {
    const RunReader run(path, games);
    std::vector<std::string> names;
    for (const Entrant& bot : run.definition().bots) names.push_back(bot.name);
    return names;
  });

  py::class_<BoundSamples>(module, "Samples", py::module_local())
      .def(py::init([games](const std::string& path, const std::string& observation,
                            const std::vector<std::string>& bots) {
        return new BoundSamples{SampleReader(path, games, observation, bots)};
      }))
      .def("has_wide_actions",
           [](const BoundSamples& bound) {
             return std::ranges::any_of(bound.reader.observer().actions().parts(),
                                        [](const auto& part) { return part.values > 256; });
           })
      .def("read", read_samples);

  py::class_<PolicyRun, std::shared_ptr<PolicyRun>>(module, "PolicyRun", py::module_local())
      .def(py::init([games](const Setup& setup, const std::string& path,
                            const std::vector<std::string>& policies,
                            const std::vector<std::string>& bots, std::optional<std::int64_t> seeds,
                            py::handle seed, int opening_ticks, int envs,
                            const std::string& observation, int threads) {
        Choices choices = setup.choices;
        for (const std::string& bot : bots) choices.bots.push_back(parse_entrant(bot, {}));
        if (seeds) choices.seeds = parse_integer("seeds", std::to_string(*seeds), 1, match_limit);
        choices.seed = std::to_string(seed_from(seed));
        choices.opening_ticks =
            parse_integer("opening_ticks", std::to_string(opening_ticks), 0, opening_tick_limit);
        return std::make_shared<PolicyRun>(
            path, policies, choices, games,
            EnvOptions{.envs = envs, .observation = observation, .threads = threads});
      }))
      .def("env",
           [](const std::shared_ptr<PolicyRun>& run) {
             return BoundEnv{{run, &run->env()}};
           })
      .def("seated",
           [](py::handle self) {
             const auto& run = self.cast<PolicyRun&>();
             return borrowed(py::dtype::of<int>(),
                             {run.env().options().envs, run.env().rules().seats()},
                             run.seated().data(), self);
           })
      .def("refill", &PolicyRun::refill, py::call_guard<py::gil_scoped_release>())
      .def("finish", &PolicyRun::finish);
}

}  // namespace agon::python
