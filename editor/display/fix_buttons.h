#pragma once

#include "core/check/quick_fixes.h"
#include "editor/document/chart_document.h"

#include <QWidget>

class QKeyEvent;
class QToolButton;

namespace statewick {

/// Whether it is Alt+Enter, the key that applies a quick fix.
bool isFixKey(const QKeyEvent& event);

/// A button for the likeliest fix of a problem, and a menu of all of them. Each is one undo step.
class FixButtons : public QWidget {
    Q_OBJECT

public:
    /// A text that is wider than `widestText` loses its detail, which the tooltip still has. `list` names
    /// the list in which Alt+Enter applies the fix.
    FixButtons(ChartDocument& document, int widestText, QString list = tr("Problems"));

    void setFixes(std::vector<QuickFix> fixes);
    /// Applies the fix if there is only one, and else opens the menu.
    void choose();

private:
    void showMenu();

    ChartDocument& m_document;
    int m_widestText;
    QString m_list;
    QToolButton* m_first;
    QToolButton* m_more;
    std::vector<QuickFix> m_fixes;
};

} // namespace statewick
