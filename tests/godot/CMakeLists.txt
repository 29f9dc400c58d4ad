foreach(part Scripts Nodes Recipes Export Exporter Editor Tutorial Birka Village)
  add_test(NAME Godot${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${part}
           "$<$<BOOL:${THORP_GODOT}>:${THORP_GODOT}>" ${PROJECT_BINARY_DIR}/godot/addons/thorp $<TARGET_FILE:thorp-command>)
  set_tests_properties(Godot${part} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

if(THORP_GODOT AND CMAKE_NM)
  add_test(NAME GodotHasTheWholeApi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/coverage.sh ${CMAKE_NM} $<TARGET_OBJECTS:thorp-godot>
           COMMAND_EXPAND_LISTS)
endif()
