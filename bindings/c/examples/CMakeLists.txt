# A project that uses an installed strafix: pass -DCMAKE_PREFIX_PATH=WHERE_IT_IS.
cmake_minimum_required(VERSION 3.21)
project(strafix_examples LANGUAGES C CXX)

find_package(strafix 0.1 REQUIRED)

add_executable(course course.c)
target_compile_features(course PRIVATE c_std_99)
target_link_libraries(course PRIVATE strafix::static)

add_executable(crowd crowd.cpp)
target_compile_features(crowd PRIVATE cxx_std_17)
target_link_libraries(crowd PRIVATE strafix::shared)
