#include "editor/debugger/expression_entry.h"

#include "editor/debugger/run_control.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/text_field.h"

#include <QBoxLayout>
#include <QLabel>

namespace statewick {

ExpressionEntry::ExpressionEntry(RunControl& run, TextField* field, std::optional<Type> type, Taker take)
    : m_run(run), m_field(field), m_mistake(plainLabel({})), m_type(type), m_take(std::move(take)) {
    m_mistake->setProperty("invalid", true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(m_field);
    column->addWidget(m_mistake);
    m_mistake->hide();
    connect(m_field, &TextField::edited, m_mistake, &QWidget::hide);
    connect(m_field, &TextField::finished, this, &ExpressionEntry::takeTyped);
}

void ExpressionEntry::takeTyped() {
    Watch typed(m_field->text().trimmed().toStdString(), m_type);
    if (typed.text().empty() || !m_run.focus()) {
        return;
    }
    if (const std::optional<Error> mistake = typed.mistakeIn(m_run.focus()->machine().sharedProgram())) {
        m_mistake->setText(toQString(mistake->message));
        return m_mistake->show();
    }
    m_field->showText({});
    m_take(std::move(typed));
}

} // namespace statewick
