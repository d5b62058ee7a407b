#include "editor/document/machine_chooser.h"

#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace statewick {

std::optional<std::string> askWhichMachine(QWidget& parent, const std::vector<MachineInFile>& machines) {
    QDialog dialog(&parent);
    dialog.setObjectName("machineChooser");
    dialog.setWindowTitle(QCoreApplication::translate("MachineChooser", "Import"));
    auto* list = new QListWidget;
    for (const auto& [name, line] : machines) {
        list->addItem(name.empty()
                          ? QCoreApplication::translate("MachineChooser", "The machine at line %1").arg(line)
                          : QCoreApplication::translate("MachineChooser", "%1, at line %2")
                                .arg(toQString(name), QString::number(line)));
    }
    list->setCurrentRow(0);
    auto* question = new QLabel(
        QCoreApplication::translate("MachineChooser", "There are %1 &machines here. Which do you want?")
            .arg(machines.size()));
    question->setBuddy(list);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(QCoreApplication::translate("MachineChooser", "Import"));
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(question);
    column->addWidget(list);
    column->addWidget(buttons);
    QObject::connect(list, &QListWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? std::optional(std::to_string(list->currentRow() + 1))
                                              : std::nullopt;
}

} // namespace statewick
