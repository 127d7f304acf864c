#pragma once

#include <box2d/box2d.h>

#include <vector>

// The engine: discs that push each other on a floor, seen from above. It knows nothing of agon.
class Arena {
 public:
  static constexpr float disc_radius = 0.5F;

  void add_disc(b2Vec2 place) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = place;
    body.linearDamping = floor_friction;
    b2CircleShape circle;
    circle.m_radius = disc_radius;
    discs_.push_back(world_.CreateBody(&body));
    discs_.back()->CreateFixture(&circle, /*density=*/1);
  }

  [[nodiscard]] b2Body& disc(int number) const { return *discs_[number]; }

  void advance() { world_.Step(0.05F, /*velocityIterations=*/8, /*positionIterations=*/3); }

 private:
  static constexpr float floor_friction = 0.8F;

  b2World world_{{0, 0}};
  std::vector<b2Body*> discs_;
};
