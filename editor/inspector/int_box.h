#pragma once

#include "editor/widgets/quiet_wheel.h"

namespace statewick {

/// A spin box that reads what is typed as every other field for a value does, so `8s` is 8000.
class IntBox : public QuietSpinBox {
public:
    IntBox();

protected:
    QValidator::State validate(QString& text, int& position) const override;
    int valueFromText(const QString& text) const override;
    /// Shows why the text is no number, before Qt puts the last value back.
    void fixup(QString& text) const override;
};

} // namespace statewick
