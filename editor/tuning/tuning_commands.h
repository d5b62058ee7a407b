#pragma once

#include "editor/commands/gesture_help.h"

#include <QKeySequence>

#include <optional>

class QKeyEvent;

namespace statewick {

enum class TuningCommand : std::uint8_t {
    Edit,
    Clear,
    Cut,
    Copy,
    CopyTable,
    Paste,
    SelectAll,
    Convert,
    AddVariant,
    DuplicateVariant,
    RenameVariant,
    RemoveVariant
};

struct TuningCommandWords {
    TuningCommand command;
    QString iconName;
    QString buttonText;
    QString menuText;
    QList<QKeySequence> keys;
};

TuningCommandWords wordsFor(TuningCommand command);
/// What a key does while the table has the focus.
std::optional<TuningCommand> tuningCommandFor(const QKeyEvent& event);
std::vector<GestureHelp> tuningKeyHelp();

} // namespace statewick
