#include "editor/widgets/question.h"

#include <QAbstractButton>

namespace statewick {

QMessageBox::StandardButton ask(QWidget& window, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons, const ButtonTexts& texts,
                                QMessageBox::StandardButton byDefault) {
    QMessageBox box(QMessageBox::NoIcon, title, text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : texts) {
        box.button(button)->setText(label);
    }
    box.setDefaultButton(byDefault);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace statewick
