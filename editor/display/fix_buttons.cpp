#include "editor/display/fix_buttons.h"

#include "core/layout/auto_layout.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace statewick {
namespace {

QString fixText(const QuickFix& fix) {
    return toQString(fix.detail.empty() ? fix.title : fix.title + " (" + fix.detail + ')');
}

void applyFix(ChartDocument& document, const QuickFix& fix) {
    // The edit makes the buttons anew, and `fix` may go with the old ones.
    const QString label = toQString(fix.title);
    Result<Chart> chart = fix.edit(document.index());
    if (chart && ChartIndex(*chart).tree().size() > document.index().tree().size()) {
        chart = withMissingPlaced(*chart);
    }
    document.tryApply(label, chart);
}

} // namespace

bool isFixKey(const QKeyEvent& event) {
    return (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) &&
           event.modifiers().testFlag(Qt::AltModifier);
}

FixButtons::FixButtons(ChartDocument& document, int widestText, QString list)
    : m_document(document), m_widestText(widestText), m_list(std::move(list)), m_first(iconButton("fix", {})),
      m_more(iconButton("more", tr("Other fixes"))) {
    m_first->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    // In a narrow inspector it is cut short rather than widen the form.
    m_first->setMinimumWidth(1);
    m_first->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (QToolButton* button : {m_first, m_more}) {
        button->setProperty("chip", true);
        button->setIconSize({13, 13});
        row->addWidget(button);
    }
    row->addStretch();
    connect(m_first, &QToolButton::clicked, this, [this] { applyFix(m_document, m_fixes.front()); });
    connect(m_more, &QToolButton::clicked, this, &FixButtons::showMenu);
}

void FixButtons::setFixes(std::vector<QuickFix> fixes) {
    m_fixes = std::move(fixes);
    m_first->setVisible(!m_fixes.empty());
    m_more->setVisible(m_fixes.size() > 1);
    if (!m_fixes.empty()) {
        const QString text = fixText(m_fixes.front());
        const bool fits = fontMetrics().horizontalAdvance(text) <= m_widestText;
        const QString title =
            fontMetrics().elidedText(toQString(m_fixes.front().title), Qt::ElideRight, m_widestText);
        m_first->setText(withoutMnemonics(fits ? text : title));
        m_first->setAccessibleName(toQString(m_fixes.front().title));
        m_first->setAccessibleDescription(toQString(m_fixes.front().detail));
        m_first->setToolTip(
            plainToolTip(tr("%1\nAlt+Enter on a row of %2 does this too.").arg(text, m_list)));
    }
}

void FixButtons::choose() {
    if (m_fixes.size() == 1) {
        applyFix(m_document, m_fixes.front());
    } else if (!m_fixes.empty()) {
        showMenu();
    }
}

void FixButtons::showMenu() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setAccessibleName(tr("Fixes"));
    for (const QuickFix& fix : m_fixes) {
        menu->addAction(withoutMnemonics(fixText(fix)), this, [this, fix] { applyFix(m_document, fix); });
    }
    menu->popup(m_first->mapToGlobal(m_first->rect().bottomLeft()));
    menu->setActiveAction(menu->actions().front());
}

} // namespace statewick
