agon_embed(burger/levels/*.level)

agon_library(sim */*.cpp)
target_link_libraries(agon_sim PUBLIC hwy::hwy)
