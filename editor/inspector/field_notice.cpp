#include "editor/inspector/field_notice.h"

#include "editor/display/fix_buttons.h"
#include "editor/display/problem_display.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {
namespace {

constexpr int widestNoticeFix = 132;

} // namespace

FieldNotice::FieldNotice(ChartDocument& document, const LiveCheck& check)
    : m_document(document), m_check(check) {
    hide();
}

void FieldNotice::makeParts() {
    m_places.messages->addWidget(this);
    if (m_places.labelCell) {
        m_labelMark = new QLabel;
        m_labelMark->setFixedSize(markSize, markSize);
        m_places.labelCell->addWidget(m_labelMark, 0, 0, Qt::AlignRight | Qt::AlignTop);
    }
    m_mark = new QLabel;
    m_text = plainLabel({});
    m_fixes = new FixButtons(m_document, widestNoticeFix);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 2, 0, 2);
    grid->setSpacing(4);
    grid->addWidget(m_mark, 0, 0, Qt::AlignTop);
    grid->addWidget(m_text, 0, 1);
    grid->addWidget(m_fixes, 1, 1);
    grid->setColumnStretch(1, 1);
    // New widgets come last in the window's order of tabs. These belong after their field.
    QWidget* before = previousInFocusChain();
    while (before != this && before->focusPolicy() == Qt::NoFocus) {
        before = before->previousInFocusChain();
    }
    for (QToolButton* button : m_fixes->findChildren<QToolButton*>()) {
        setTabOrder(std::exchange(before, button), button);
    }
}

void FieldNotice::setRefusal(const QString& refusal) {
    m_refusal = refusal;
    present();
}

void FieldNotice::setProblem(std::optional<Problem> problem) {
    m_problem = std::move(problem);
    present();
}

void FieldNotice::present() {
    const bool isRefusal = !m_refusal.isEmpty();
    if (isRefusal || m_problem) {
        if (!m_text) {
            makeParts();
        }
        const Severity severity = isRefusal ? Severity::Error : m_problem->severity();
        const QString message = isRefusal ? m_refusal : toQString(m_problem->message);
        m_mark->setPixmap(severityIcon(severity).pixmap(QSize(markSize, markSize), devicePixelRatio()));
        m_text->setText(m_places.name.isEmpty() ? message
                                                : QObject::tr("%1: %2").arg(m_places.name, message));
        m_fixes->setFixes(isRefusal ? std::vector<QuickFix>()
                                    : quickFixesFor(*m_problem, m_check.latest(), m_document.index()));
    }
    setVisible(isRefusal || m_problem);
    if (m_labelMark) {
        m_labelMark->setPixmap(isHidden() ? QPixmap() : m_mark->pixmap());
    }
}

} // namespace statewick
