# A game that builds Undercroft in its own project wants the libraries, and may have no Node.
option(UNDERCROFT_WORKBENCH "Bundle the workbench's page (needs Node 18 and npm)"
       ${PROJECT_IS_TOP_LEVEL})

set(page no_page.cc)
if(UNDERCROFT_WORKBENCH)
  find_program(UNDERCROFT_NODE NAMES node nodejs)
  find_program(UNDERCROFT_NPM npm)
  if(NOT UNDERCROFT_NODE OR NOT UNDERCROFT_NPM)
    message(FATAL_ERROR "The workbench's page needs Node 18 or later, and npm. Install them "
                        "(`./dev build` does), or set -DUNDERCROFT_WORKBENCH=OFF.")
  endif()

  # The packages are installed in the build folder, without the linters and test drivers.
  set(manifests ${PROJECT_SOURCE_DIR}/package.json ${PROJECT_SOURCE_DIR}/package-lock.json)
  set(installed ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp)
  add_custom_command(
    OUTPUT ${installed}
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
    COMMAND ${UNDERCROFT_NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund
            --no-update-notifier --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch ${installed}
    DEPENDS ${manifests}
    COMMENT "Installing the workbench's npm packages"
    VERBATIM)

  set(page ${CMAKE_CURRENT_BINARY_DIR}/page.cc)
  set(notices ${CMAKE_CURRENT_BINARY_DIR}/workbench-licenses.txt)
  file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS page/*)
  add_custom_command(
    OUTPUT ${page} ${notices}
    COMMAND ${UNDERCROFT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${page} ${notices}
    DEPENDS ${installed} ${page_sources} bundle.mjs
    COMMENT "Bundling the workbench's page"
    VERBATIM)
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES ${notices} DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
  endif()
endif()

undercroft_library(workbench bridge.cc recipe_folder.cc server.cc ${page})
target_link_libraries(undercroft_workbench
  PUBLIC undercroft::client
  PRIVATE undercroft::formats undercroft::http)
target_link_libraries(undercroft_cli PRIVATE undercroft::workbench)
