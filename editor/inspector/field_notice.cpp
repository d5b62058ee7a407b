#include "editor/inspector/field_notice.h"

#include "editor/document/qt_strings.h"
#include "editor/panels/problem_display.h"
#include "editor/widgets/controls.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace statewick {

FieldNotice::FieldNotice(Document& document)
    : m_mark(new QLabel), m_text(plainLabel({})), m_fix(new QToolButton) {
    m_fix->setProperty("chip", true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 2, 0, 2);
    grid->setSpacing(4);
    grid->addWidget(m_mark, 0, 0, Qt::AlignTop);
    grid->addWidget(m_text, 0, 1);
    grid->addWidget(m_fix, 1, 1, Qt::AlignLeft);
    grid->setColumnStretch(1, 1);
    connect(m_fix, &QToolButton::clicked, this, [this, &document] {
        if (const std::optional<MissingDeclaration> missing = m_problem ? m_problem->missing : std::nullopt) {
            declareMissing(document, *missing);
        }
    });
    hide();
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
        const Severity severity = isRefusal ? Severity::Error : m_problem->severity();
        m_mark->setPixmap(severityIcon(severity).pixmap(QSize(15, 15), devicePixelRatio()));
        m_text->setText(isRefusal ? m_refusal : toQString(m_problem->message));
        const bool canDeclare = !isRefusal && m_problem->missing;
        m_fix->setText(canDeclare ? declareText(*m_problem->missing) : QString());
        m_fix->setVisible(canDeclare);
    }
    setVisible(isRefusal || m_problem);
}

} // namespace statewick
