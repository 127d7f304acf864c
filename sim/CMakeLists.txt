agon_embed(burger/levels/*.level)

agon_library(sim */*.cpp)
target_link_libraries(agon_sim PUBLIC hwy::hwy)

# Highway includes these again for each target.
set_source_files_properties(battlesnake/agent_batch.cpp battlesnake/batch.cpp battlesnake/race_in_vectors.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# g++ would build each constant vector from a scalar register, which costs a batch up to a tenth.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set_source_files_properties(battlesnake/agent_batch.cpp battlesnake/batch.cpp battlesnake/race_in_vectors.cpp
    PROPERTIES COMPILE_OPTIONS -mtune-ctrl=^inter_unit_moves_to_vec)
endif()
