# A game that takes crowdsim from its source, or else from an installation.
cmake_minimum_required(VERSION 3.18)
project(game C)

if(CROWDSIM_SOURCE)
  add_subdirectory(${CROWDSIM_SOURCE}/bindings/cmake crowdsim)
else()
  find_package(crowdsim 1.0 REQUIRED)
  add_executable(static_game ../hashes.c)
  target_link_libraries(static_game PRIVATE crowdsim::static)
endif()

add_executable(game ../hashes.c)
target_link_libraries(game PRIVATE crowdsim::crowdsim)
