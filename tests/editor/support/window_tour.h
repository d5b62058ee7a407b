#pragma once

#include <QWidget>

#include <functional>

namespace statewick::test {

/// Takes a new window through each of its modes, and hands every visible widget of each to `visit`. The chart
/// that it opens has no Latin letter in any name, so that the editor's words can be told from the user's.
void tourTheWindow(const std::function<void(const QString& mode, QWidget& widget)>& visit);

} // namespace statewick::test
