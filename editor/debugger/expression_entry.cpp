#include "editor/debugger/expression_entry.h"

#include "editor/assist/assist_popup.h"
#include "editor/debugger/run_control.h"
#include "editor/display/problem_display.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/text_field.h"

#include <QBoxLayout>

namespace statewick {

ExpressionEntry::ExpressionEntry(RunControl& run, TextField* field, std::optional<Type> type, Taker take)
    : m_run(run), m_field(field), m_type(type), m_take(std::move(take)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_field);
    connect(m_field, &TextField::edited, this, [this] { showMistake({}); });
    connect(m_field, &TextField::finished, this, &ExpressionEntry::takeTyped);
}

void ExpressionEntry::showMistake(const QString& message) {
    if (!m_mistake && !message.isEmpty()) {
        m_mistake = new AssistPopup(*m_field);
        connect(this, &QObject::destroyed, m_mistake, &QObject::deleteLater);
    }
    if (m_mistake) {
        // It covers other controls, so it goes with the focus.
        m_mistake->present({severityIcon(Severity::Error), m_field->hasFocus() ? message : QString(), {}});
    }
}

void ExpressionEntry::takeTyped() {
    showMistake({});
    Watch typed(m_field->text().trimmed().toStdString(), m_type);
    if (typed.text().empty() || !m_run.focus()) {
        return;
    }
    if (const std::optional<Error> mistake = typed.mistakeIn(m_run.focus()->machine().sharedProgram())) {
        return showMistake(toQString(mistake->message));
    }
    m_field->showText({});
    m_take(std::move(typed));
}

} // namespace statewick
