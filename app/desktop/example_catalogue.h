#pragma once

#include <QString>

#include <functional>
#include <vector>

class QMenu;

namespace statewick {

/// A shipped chart or world.
struct Example {
    QString path;
    QString title;
    /// What it shows, in a few words.
    QString summary;
};

/// One way that games use state machines.
struct GameSystem {
    QString title;
    QString summary;
    std::vector<Example> examples;
};

/// The groups of examples that are installed. A group with none is left out.
std::vector<GameSystem> gameSystems();

/// Adds a submenu for each game system. `open` gets the path of the example that is chosen.
void addExampleMenus(QMenu& menu, const std::function<void(const QString&)>& open);

/// The folder of the shipped examples, beside the program.
QString examplesFolder();
bool isAnExample(const std::string& path);

} // namespace statewick
