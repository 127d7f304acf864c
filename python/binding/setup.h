#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "runtime/env/observer.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "tournament/choices.h"

namespace agon::python {

namespace py = pybind11;

// A game with its settings and seats.
struct Setup {
  Choices choices;
  std::unique_ptr<Simulation> rules;
  ActionSpace actions{*rules->game().action_type};

  [[nodiscard]] std::unique_ptr<Simulation> simulate() const {
    return rules->game().simulate(rules->config(), rules->seats());
  }

  [[nodiscard]] int checked_seat(int seat) const {
    if (seat >= 0 && seat < rules->seats()) return seat;
    throw bad_input("there is no seat {}. Choose one from 0 to {}.", seat, rules->seats() - 1);
  }

  // From a name or a dict, as bots send them, or from the places that agents give.
  [[nodiscard]] ActionBits action_from(py::handle given) const {
    const Type& type = *rules->game().action_type;
    if (py::isinstance<py::str>(given) && type.kind == Type::Kind::choice) {
      const auto name = given.cast<std::string_view>();
      const auto exact = std::ranges::find(type.choices, name);
      return exact != type.choices.end() ? exact - type.choices.begin()
                                         : choose("action", name, type.choices);
    }
    ActionBits action = 0;
    if (py::isinstance<py::str>(given) || py::isinstance<py::dict>(given)) {
      const auto text = py::module_::import("json").attr("dumps")(given).cast<std::string>();
      std::memcpy(&action, parse_object(type, text, "action").data(), type.size);
      return action;
    }
    const std::size_t parts = actions.parts().size();
    if (parts > 1 && (!py::isinstance<py::sequence>(given) || py::len(given) != parts))
      throw bad_input("an action is a dict, or a list with a number for each of {} parts.", parts);
    for (std::size_t index = 0; index < parts; ++index) {
      const ActionRange::Part& part = actions.parts()[index];
      const py::object item = parts > 1 ? given[py::int_(index)] : given.cast<py::object>();
      const py::ssize_t place = PyNumber_AsSsize_t(item.ptr(), nullptr);
      if (PyErr_Occurred() != nullptr) throw py::error_already_set();
      if (place < 0 || place >= part.values) {
        throw bad_input("the {} is {}, but must be 0 to {}.", actions.names()[index].first, place,
                        part.values - 1);
      }
      action |= static_cast<ActionBits>(place) << 8 * part.offset;
    }
    return action;
  }
};

inline Seed seed_from(py::handle seed) {
  return parse_integer("the seed", py::str(seed).cast<std::string>(), 0, seed_limit - 1);
}

inline py::dtype dtype_of(const Observer& observer) {
  return observer.kind().is_real ? py::dtype::of<float>() : py::dtype::of<std::uint8_t>();
}

inline ArrayShape joined(ArrayShape axes, const ArrayShape& more) {
  axes.insert(axes.end(), more.begin(), more.end());
  return axes;
}

// New arrays for an observation and a mask, with these axes before their own.
struct Observed {
  py::array observation;
  py::array_t<bool> mask;

  Observed(const Observer& observer, const ArrayShape& axes)
      : observation(dtype_of(observer), joined(axes, observer.shape())),
        mask(joined(axes, {observer.actions().mask_size()})) {}

  std::byte* bytes() { return static_cast<std::byte*>(observation.mutable_data()); }
};

// Lets other Python threads run during a call, and refuses those that would use the same object.
class Guard {
 public:
  void require_idle() const {
    if (busy_) throw std::runtime_error("another thread is using this object. Give each its own.");
  }

  void without_gil(auto work) {
    require_idle();
    busy_ = true;
    const auto done = [](bool* busy) { *busy = false; };
    const std::unique_ptr<bool, decltype(done)> until_return(&busy_, done);
    const py::gil_scoped_release release;
    work();
  }

 private:
  bool busy_ = false;
};

inline void bind_setup(py::module_& module, Games games) {
  py::class_<Setup, std::shared_ptr<Setup>>(module, "Setup", py::module_local())
      .def(py::init([games](const std::string& name, std::optional<int> seats,
                            const std::optional<std::string>& preset, const std::string& base,
                            const std::vector<std::string>& assignments) {
        Choices choices{.game = name, .base_settings = base, .preset = preset, .seats = seats};
        for (const std::string& assignment : assignments) choices.settings.push_back({assignment});
        const Game& game = find_game(games, name);
        return std::make_shared<Setup>(
            Setup{choices, game.simulate(choices.settings_for(game).value(),
                                         seats.value_or(choices.default_seats(game)))});
      }))
      .def_property_readonly("game", [](const Setup& setup) { return setup.rules->game().name; })
      .def_property_readonly("seats", [](const Setup& setup) { return setup.rules->seats(); })
      .def("settings", [](const Setup& setup) { return json_text(setup.rules->config()); })
      .def("action_parts", [](const Setup& setup) { return setup.actions.names(); })
      .def("action_json", [](const Setup& setup, py::handle action) {
        return json_text(action_value(*setup.rules->game().action_type, setup.action_from(action)));
      });
}

}  // namespace agon::python
