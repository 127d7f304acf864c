#pragma once

#include <fmt/ranges.h>

#include "python/binding/setup.h"
#include "python/episode_file.h"

namespace agon::python {

struct BoundEnv {
  std::shared_ptr<Env> env;
  Guard guard;

  [[nodiscard]] const Env& idle() const {
    guard.require_idle();
    return *env;
  }
};

// A look at memory that `owner` keeps. Some of it is written only when it changes, so Python may
// not.
inline py::array borrowed(const py::dtype& type, const ArrayShape& shape, const void* data,
                          py::handle owner) {
  py::array array(type, shape, data, owner);
  array.attr("setflags")(py::arg("write") = false);
  return array;
}

inline py::dict arrays_of(py::handle self) {
  const Env& env = *self.cast<BoundEnv&>().env;
  const EnvArrays& arrays = env.arrays();
  const ArrayShape envs{env.options().envs};
  const ArrayShape seats = joined(envs, {env.rules().seats()});
  const auto observations = [&](const std::vector<std::byte>& bytes) {
    return borrowed(dtype_of(env.observer()), joined(seats, env.observer().shape()), bytes.data(),
                    self);
  };
  const auto array = [&]<class Item>(const Item* items, const ArrayShape& shape) {
    return borrowed(py::dtype::of<Item>(), shape, items, self);
  };
  py::dict named;
  named["observation"] = observations(arrays.observation);
  named["acting"] = array(arrays.acting.get(), seats);
  named["reward"] = array(arrays.reward.data(), seats);
  named["mask"] = array(arrays.mask.get(), joined(seats, {env.observer().actions().mask_size()}));
  named["terminated"] = array(arrays.terminated.get(), envs);
  named["truncated"] = array(arrays.truncated.get(), envs);
  named["out"] = array(arrays.out.get(), seats);
  named["cut_short"] = array(arrays.cut_short.get(), seats);
  named["seed"] = array(arrays.seed.data(), envs);
  if (env.options().autoreset == Autoreset::same_step)
    named["final_observation"] = observations(arrays.final_observation);
  return named;
}

inline void require_shape(const char* what, const py::array& array, std::span<const int> shape) {
  const std::span given(array.shape(), array.ndim());
  if (std::ranges::equal(given, shape)) return;
  throw bad_input("{} has the shape [{}], but must have [{}].", what, fmt::join(given, ", "),
                  fmt::join(shape, ", "));
}

template <class Number>
void step_with(BoundEnv& bound, const py::array& actions) {
  const py::array_t<Number, py::array::c_style | py::array::forcecast> plain(actions);
  const std::span places(plain.data(), plain.size());
  bound.guard.without_gil([&] { bound.env->step(places); });
}

inline void step_env(BoundEnv& bound, const py::object& given) {
  const py::array actions(given);
  const Env& env = *bound.env;
  const auto parts = static_cast<int>(env.observer().actions().parts().size());
  const std::array shape{env.options().envs, env.rules().seats(), parts};
  const char kind = actions.dtype().kind();
  if (kind != 'u' && kind != 'i') {
    throw py::type_error(
        fmt::format("actions has the type {}, but must have whole numbers: places in action_names.",
                    py::str(actions.dtype()).cast<std::string>()));
  }
  require_shape("actions", actions, std::span(shape).first(parts > 1 ? 3 : 2));
  kind == 'u' && actions.itemsize() == 1 ? step_with<std::uint8_t>(bound, actions)
                                         : step_with<std::int64_t>(bound, actions);
}

inline void reset_env(BoundEnv& bound, py::handle given_seed, const py::object& only) {
  std::optional<Seed> seed;
  if (!given_seed.is_none()) seed = seed_from(given_seed);
  if (only.is_none()) return bound.guard.without_gil([&] { bound.env->reset(seed); });
  if (py::array(only).dtype().kind() != 'b')
    throw py::type_error("only must have a bool for each env.");
  const py::array_t<bool, py::array::c_style> flags(only);
  require_shape("only", flags, std::array{bound.env->options().envs});
  const std::span chosen(flags.data(), flags.size());
  bound.guard.without_gil([&] { bound.env->reset(seed, chosen); });
}

inline void bind_env(py::module_& module) {
  py::class_<BoundEnv>(module, "Env", py::module_local())
      .def(py::init([](const Setup& setup, int envs, const std::string& observation,
                       py::handle seed, const std::optional<std::string>& reward,
                       const std::string& autoreset, int threads,
                       const std::vector<std::string>& bots, bool replays) {
        EnvOptions options{envs, observation, seed_from(seed), {}, {}, threads, bots, replays};
        if (reward) options.reward = Reward(choose("reward", *reward, names_of(Reward{})));
        options.autoreset = Autoreset(choose("autoreset mode", autoreset, names_of(Autoreset{})));
        return BoundEnv{make_env(*setup.rules, options)};
      }))
      .def("arrays", arrays_of)
      .def("reset", reset_env)
      .def("step", step_env)
      .def("state",
           [](BoundEnv& bound, int env) { return json_text(bound.idle().snapshot(env).value()); })
      .def("save_replay", [](BoundEnv& bound, int index, const std::string& path, bool previous) {
        const Env& env = bound.idle();
        save_episode(env, previous ? env.previous_episode(index) : env.episode(index), path);
      });
}

}  // namespace agon::python
