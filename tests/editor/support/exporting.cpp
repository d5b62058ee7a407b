#include "tests/editor/support/exporting.h"

#include "tests/editor/support/input.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace statewick::test {

void exportAs(QWidget& dialog, const QString& kindStart, const QString& path, bool onSave) {
    auto* kind = dialog.findChild<QComboBox*>();
    kind->setFocus();
    pressKey(&dialog, Qt::Key_Home);
    for (int row = kind->findText(kindStart, Qt::MatchStartsWith); row > 0; --row) {
        pressKey(&dialog, Qt::Key_Down);
    }
    if (auto* box = dialog.findChild<QCheckBox*>(); box->isChecked() != onSave) {
        click(box, {8, box->height() / 2});
    }
    auto* field = dialog.findChild<QLineEdit*>();
    click(field, field->rect().center());
    if (!path.isEmpty()) {
        pressKey(&dialog, Qt::Key_A, Qt::ControlModifier);
        typeText(&dialog, path);
    }
    pressKey(&dialog, Qt::Key_Return);
}

} // namespace statewick::test
