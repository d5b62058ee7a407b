#pragma once

#include <QMessageBox>

namespace statewick {

using ButtonTexts = std::vector<std::pair<QMessageBox::StandardButton, QString>>;

/// Shows plain text until the user presses one of the buttons. `texts` are labels for some of them.
QMessageBox::StandardButton ask(QWidget& window, const QString& title, const QString& text,
                                QMessageBox::StandardButtons buttons, const ButtonTexts& texts = {},
                                QMessageBox::StandardButton byDefault = QMessageBox::NoButton);

} // namespace statewick
