#pragma once

#include "editor/gestures/workbench.h"

namespace statewick {

/// Ties typing to the edit that made the element, so that both are one undo step, and Esc takes both back.
struct EntryOptions {
    QString mergeKey = {};
    std::function<void()> cancel = {};
    std::function<void()> next = {};
};

void typeName(Workbench& bench, const Id& state, const EntryOptions& options = {});

/// Opens a label for typing. If it is drawn in several cards, the row that holds `near` is used.
void typeLabel(Workbench& bench, const Id& transition, const EntryOptions& options = {},
               std::optional<Point> near = {});

} // namespace statewick
