#pragma once

#include <QString>

#include <string>

// Opens the chart that a game's machine or a recording belongs to.
namespace statewick {

class MainWindow;
class OpenChart;

/// Goes to its tab, or opens it if it is among the recent files or below their folders or that of `nearFile`.
/// Null if not.
OpenChart* seekChart(MainWindow& window, const std::string& id, const std::string& name,
                     const QString& nearFile = {});

/// Plays a scenario or a recording in its chart's debugger. Tells the user if it cannot.
void openScenario(MainWindow& window, const QString& path);

} // namespace statewick
