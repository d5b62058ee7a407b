#pragma once

#include "editor/document/live_check.h"
#include "editor/inspector/form.h"

namespace statewick {

/// The form for one element of a chart. It adds fields for code, and shows problems with their quick fixes.
class ChartForm : public Form {
public:
    /// Code in its fields is checked and completed as belonging to `element`.
    ChartForm(ChartDocument& document, const LiveCheck& check, Element element, QWidget* parent);

    ChartDocument& document() const { return m_document; }
    const LiveCheck& check() const { return m_check; }

protected:
    FieldNotice* newNotice() override;
    TextField* newInput(const Field& field, Text kind) override;

private:
    ChartDocument& m_document;
    const LiveCheck& m_check;
    Element m_element;
};

} // namespace statewick
