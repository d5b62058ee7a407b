#include "editor/table/table_keys.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace statewick {
namespace {

struct TableKey {
    TableCommand command;
    QKeyCombination keys;
};

constexpr TableKey tableKeys[] = {{TableCommand::Edit, Qt::Key_F2},
                                  {TableCommand::Edit, Qt::Key_Return},
                                  {TableCommand::Add, Qt::Key_Insert},
                                  {TableCommand::Add, Qt::CTRL | Qt::Key_Return},
                                  {TableCommand::Delete, Qt::Key_Delete},
                                  {TableCommand::MoveUp, Qt::ALT | Qt::Key_Up},
                                  {TableCommand::MoveDown, Qt::ALT | Qt::Key_Down},
                                  {TableCommand::SelectAll, Qt::CTRL | Qt::Key_A}};

class TableKeyWords {
    Q_DECLARE_TR_FUNCTIONS(TableKeyWords)
};

} // namespace

std::optional<TableCommand> tableCommandFor(const QKeyEvent& event) {
    const Qt::Key key = event.key() == Qt::Key_Enter ? Qt::Key_Return : static_cast<Qt::Key>(event.key());
    const QKeyCombination pressed(event.modifiers() & ~Qt::KeypadModifier, key);
    for (const TableKey& known : tableKeys) {
        if (known.keys == pressed) {
            return known.command;
        }
    }
    return std::nullopt;
}

QString keysFor(TableCommand command) {
    QStringList keys;
    for (const TableKey& known : tableKeys) {
        if (known.command == command) {
            keys.append(QKeySequence(known.keys).toString(QKeySequence::NativeText));
        }
    }
    return keys.join(TableKeyWords::tr(" or "));
}

std::vector<TableButton> tableButtons() {
    return {{TableCommand::Add, "add", TableKeyWords::tr("Add a transition")},
            {TableCommand::Delete, "remove", TableKeyWords::tr("Delete the transition")},
            {TableCommand::MoveUp, "up", TableKeyWords::tr("Move up")},
            {TableCommand::MoveDown, "down", TableKeyWords::tr("Move down")}};
}

std::vector<GestureHelp> tableKeyHelp() {
    std::vector<GestureHelp> rows;
    const auto add = [&rows](const QString& what, const QString& how) {
        rows.push_back({TableKeyWords::tr("Transitions table"), what, how});
    };
    add(TableKeyWords::tr("Edit a cell"),
        TableKeyWords::tr("Double-click, type, or press %1").arg(keysFor(TableCommand::Edit)));
    add(TableKeyWords::tr("Go on to the next cell"), TableKeyWords::tr("Tab, while you type"));
    add(TableKeyWords::tr("Add a transition"), keysFor(TableCommand::Add));
    add(TableKeyWords::tr("Delete the selected rows"), keysFor(TableCommand::Delete));
    add(TableKeyWords::tr("Change the priority"),
        TableKeyWords::tr("Drag the row, or %1 and %2")
            .arg(keysFor(TableCommand::MoveUp), keysFor(TableCommand::MoveDown)));
    add(TableKeyWords::tr("Handle an event in the matrix"), TableKeyWords::tr("Double-click an empty cell"));
    return rows;
}

} // namespace statewick
