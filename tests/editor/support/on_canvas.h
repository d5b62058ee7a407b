#pragma once

#include "editor/canvas/canvas.h"
#include "editor/painting/chart_scene.h"

// Where things are in a canvas's viewport.
namespace statewick::test {

/// Of a state's card, or a transition's label.
inline QRect rectOn(const Canvas& canvas, const Id& element) {
    return canvas.viewportTransform().mapRect(canvas.chartScene().boxOf(element)).toRect();
}

inline QPoint connectHandleOn(const Canvas& canvas, const Id& state) {
    return canvas.mapFromScene(canvas.chartScene().handleOf(state));
}

} // namespace statewick::test
