#pragma once

#include "python/binding/setup.h"
#include "python/turn_reader.h"
#include "runtime/env/search_match.h"

namespace agon::python {

struct BoundMatch {
  std::shared_ptr<const Setup> setup;
  SearchMatch match;
};

inline BoundMatch start_match(const std::shared_ptr<Setup>& setup, py::handle seed,
                              const std::optional<std::string>& state) {
  std::unique_ptr<Simulation> simulation = setup->simulate();
  simulation->reset(seed_from(seed));
  if (state) {
    Object snapshot = parse_object(*simulation->game().snapshot_type, *state, "state");
    simulation->restore(snapshot.value());
  }
  return {setup, SearchMatch(std::move(simulation))};
}

inline void step_match(BoundMatch& bound, const py::sequence& given, bool with_chance) {
  const Simulation& rules = *bound.setup->rules;
  if (py::isinstance<py::str>(given) || std::cmp_not_equal(given.size(), rules.seats())) {
    throw bad_input("a step takes a list of {}, with None for a seat that is not acting.",
                    counted(rules.seats(), "action", "actions"));
  }
  const std::size_t size = rules.game().action_type->size;
  alignas(ActionBits) std::array<char, seat_limit * sizeof(ActionBits)> row{};
  for (const int seat : bound.match.acting()) {
    const py::object item = given[seat];
    if (item.is_none()) throw bad_input("seat {} is acting, so it needs an action.", seat);
    const ActionBits action = bound.setup->action_from(item);
    std::memcpy(&row[seat * size], &action, size);
  }
  bound.match.step({row.data(), rules.seats() * size}, with_chance);
}

inline py::tuple observe_match(const BoundMatch& bound, int seat, const std::string& name) {
  const Observer observer(*bound.setup->rules, name);
  Observed observed(observer, {});
  const Simulation& simulation = bound.match.simulation();
  const LegalActions* legal = simulation.legal(bound.setup->checked_seat(seat));
  const void* view = simulation.view(seat).data();
  observer.observe(view, seat, observed.bytes());
  if (bound.match.acting().contains(seat)) {
    observer.mask(view, seat, legal, observed.mask.mutable_data());
  } else {
    observer.actions().flag_idle(observed.mask.mutable_data());
  }
  return py::make_tuple(observed.observation, observed.mask);
}

inline void bind_match(py::module_& module) {
  py::class_<BoundMatch>(module, "Match", py::module_local())
      .def(py::init(&start_match))
      .def_static("from_turn",
                  [](const std::shared_ptr<Setup>& setup, const std::string& message, int seat,
                     py::handle seed) {
                    std::unique_ptr<Simulation> simulation = setup->simulate();
                    assume_turn(*simulation, message, setup->checked_seat(seat), seed_from(seed));
                    return BoundMatch{setup, SearchMatch(std::move(simulation))};
                  })
      .def("copy",
           [](const BoundMatch& bound) {
             return BoundMatch{bound.setup, bound.match.copy()};
           })
      .def("redraw",
           [](BoundMatch& bound, py::handle seed) { bound.match.redraw(seed_from(seed)); })
      .def("step", step_match)
      .def("observe", observe_match)
      .def("over", [](const BoundMatch& bound) { return bound.match.simulation().over(); })
      .def("acting",
           [](const BoundMatch& bound) {
             py::list seats;
             for (const int seat : bound.match.acting()) seats.append(seat);
             return seats;
           })
      .def("placings",
           [](const BoundMatch& bound) {
             Placings placings;
             place_seats(bound.match.simulation(), {}, placings);
             py::list pairs;
             for (const auto [rank, score] : placings) pairs.append(py::make_tuple(rank, score));
             return pairs;
           })
      .def("state",
           [](const BoundMatch& bound) { return json_text(bound.match.simulation().snapshot()); })
      .def("view", [](const BoundMatch& bound, int seat) {
        return json_text(bound.match.simulation().plain_view(bound.setup->checked_seat(seat)));
      });

  py::class_<TurnReader>(module, "TurnReader", py::module_local())
      .def(py::init([](const Setup& setup, const std::string& observation) {
        return std::make_unique<TurnReader>(*setup.rules, observation);
      }))
      .def("read",
           [](TurnReader& reader, const Setup& setup, const std::string& message, int seat) {
             Observed observed(reader.observer(), {1});
             reader.read(message, setup.checked_seat(seat), observed.bytes(),
                         observed.mask.mutable_data());
             return py::make_tuple(observed.observation, observed.mask);
           });
}

}  // namespace agon::python
