#pragma once

#include "editor/commands/gesture_help.h"

#include <optional>
#include <vector>

class QKeyEvent;

namespace statewick {

enum class TableCommand : std::uint8_t { Edit, Add, Delete, MoveUp, MoveDown, SelectAll };

/// What a key does while the table or the matrix has the focus.
std::optional<TableCommand> tableCommandFor(const QKeyEvent& event);
/// The keys of a command, as a tooltip or a menu shows them.
QString keysFor(TableCommand command);

/// A command as a button or a context menu offers it.
struct TableButton {
    TableCommand command;
    QString iconName;
    QString text;
};
std::vector<TableButton> tableButtons();

std::vector<GestureHelp> tableKeyHelp();

} // namespace statewick
