// A ship that captures planets and fires at enemies in range.
//
// `agon rules trek` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <cmath>
// @IMPORTS@

using nlohmann::json;

struct Course {
  double distance = INFINITY;
  long heading = 0;  // 0 is up, 64 is right
};

// To the nearest of `things`, the short way round a world whose edges join.
Course course_to_nearest(const json& things, const json& view) {
  Course best;
  for (const json& thing : things) {
    const auto offset = [&](int axis) {
      const double here = view["me"]["position"][axis];
      const double there = thing["position"][axis];
      return std::remainder(there - here, view["size"].get<double>());
    };
    const Course course{std::hypot(offset(0), offset(1)),
                        std::lround(std::atan2(offset(0), -offset(1)) * 128 / M_PI) & 255};
    if (course.distance < best.distance) best = course;
  }
  return best;
}

json choose(const json& start, const json& turn) {
  const json& view = turn["view"];
  const json& side = view["players"][start["seat"].get<int>()]["side"];
  json wanted = json::array();
  for (const json& planet : view["planets"]) {
    if (planet["owner"] != side) wanted.push_back(planet);
  }
  const Course planet = course_to_nearest(wanted, view);
  // A planet is captured by staying within 900 of it, at speed 2 or less.
  const int speed = planet.distance < 700 ? 0 : planet.distance < 1500 ? 2 : 6;
  // What is left out is 0, false or "hold".
  json action{{"heading", planet.heading}, {"speed", speed}, {"shields", true}};

  const Course enemy = course_to_nearest(view["enemies"], view);
  if (enemy.distance < 5000 && view["me"]["fuel"] > 2000) {
    action["weapon"] = view["me"]["reload"] == 0 ? "phaser" : "torpedo";
    action["aim"] = enemy.heading;
  }
  return action;
}

// @MAIN@
