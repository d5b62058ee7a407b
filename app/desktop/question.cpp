#include "app/desktop/question.h"

#include <QAbstractButton>

namespace statewick {

QMessageBox::StandardButton ask(QWidget& window, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons, const ButtonTexts& texts) {
    QMessageBox box(QMessageBox::NoIcon, title, text, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : texts) {
        box.button(button)->setText(label);
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace statewick
