#pragma once

#include "editor/document/chart_document.h"

#include <QPoint>

#include <functional>

class QWidget;

namespace statewick {

/// Where a prompt opens.
struct PromptPosition {
    QWidget* window;
    QPoint globalCorner;
};

PromptPosition promptBelow(const QWidget& widget);

struct NamePrompt {
    QString title;
    QString name;
    /// The text of the button, and the name of the undo step.
    QString verb;
    /// The text of a check box, if there is one. It starts ticked.
    QString option = {};
    std::function<Result<Chart>(const std::string& name, bool isTicked)> edit = {};
};

/// A popup that asks for a name and applies the edit, or says why the name will not do. Esc changes nothing.
void showNamePrompt(const PromptPosition& spot, ChartDocument& document, const NamePrompt& prompt);

} // namespace statewick
