#pragma once

#include <QWidget>

#include <functional>

namespace statewick {

/// What showQuickPick() lists.
struct QuickPick {
    struct Entry {
        QString text;
        /// Searched too, and shown after the text.
        QString detail = {};
        std::function<void()> pick = {};
        bool isEnabled = true;
    };

    QString prompt;
    std::vector<Entry> entries;
    QSize size = {240, 220};
};

/// A popup list that narrows as the user types. Enter or a click picks an entry.
void showQuickPick(QWidget& owner, QPoint globalCorner, QuickPick pick);

} // namespace statewick
