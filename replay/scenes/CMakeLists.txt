agon_embed(art/*.art)
agon_library(scenes *.cpp)
target_link_libraries(agon_scenes PUBLIC agon::render agon::replay)
