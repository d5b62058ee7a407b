#pragma once

#include <QKeySequence>
#include <QList>

#include <functional>
#include <vector>

namespace statewick {

class MainWindow;
class OpenFile;

/// An entry of the Run menu.
struct RunCommand {
    /// Also names the icon, if there is one.
    const char* id;
    QString text;
    QList<QKeySequence> keys;
    std::function<bool(OpenFile&)> isEnabled;
    std::function<void(MainWindow&)> run;
    bool startsSection = false;
    /// Only for one that is on or off.
    std::function<bool(OpenFile&)> isChecked = {};
};

std::vector<RunCommand> runCommands();

} // namespace statewick
