#include "editor/inspector/chart_form.h"

#include "editor/assist/code_field.h"
#include "editor/inspector/field_notice.h"

namespace statewick {

ChartForm::ChartForm(ChartDocument& document, const LiveCheck& check, Element element, QWidget* parent)
    : Form(document, parent), m_document(document), m_check(check), m_element(std::move(element)) {
    addTopNotice();
}

FieldNotice* ChartForm::newNotice() {
    return new FieldNotice(m_document, m_check);
}

TextField* ChartForm::newInput(const Field& field, Text kind) {
    if (kind < Text::Expression) {
        return Form::newInput(field, kind);
    }
    auto* code = new CodeField(m_document, {m_element, field.key}, CodeField::Mode::Live);
    connect(code, &CodeField::focusChanged, this, &ChartForm::placeProblems);
    return code;
}

} // namespace statewick
