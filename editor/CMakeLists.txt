set(CMAKE_AUTOMOC ON)

statewick_sources(sources .)
statewick_layer(statewick_editor ${sources})
target_link_libraries(statewick_editor PUBLIC statewick_world statewick_layout Qt6::Widgets Qt6::Svg Qt6::Concurrent)
target_link_libraries(statewick_editor PUBLIC statewick_import statewick_link statewick_project statewick_tuning)
statewick_precompile(statewick_editor <QApplication> <QBoxLayout> <QGraphicsItem> <QGraphicsView> <QKeyEvent> <QLabel>
    <QLineEdit> <QMenu> <QPainter> <QPainterPath> <QPlainTextEdit> <QToolButton> <QTreeView> <QUndoStack>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE artwork CONFIGURE_DEPENDS ${resources}/fonts/*.otf ${resources}/icons/*.svg)
qt_add_resources(statewick_editor artwork PREFIX / BASE ${resources} FILES ${artwork})
qt_add_resources(statewick_editor style PREFIX / FILES theme/widgets.qss)
