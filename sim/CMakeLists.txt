agon_embed(burger/levels/*.level)

agon_library(sim */*.cpp)
target_link_libraries(agon_sim PUBLIC hwy::hwy)

# Highway includes these again for each target.
set_source_files_properties(battlesnake/batch.cpp battlesnake/race_in_vectors.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
