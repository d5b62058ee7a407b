#pragma once

#include "core/runtime/definition/definition.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace statewick {

/// A name, and a control for a value of its type: a switch, a number or text; or, with `choices`, a list.
class ValueInput : public QWidget {
    Q_OBJECT

public:
    ValueInput(const std::string& name, const Value& value, const std::vector<std::string>& choices = {});

    const Value& value() const { return m_value; }
    /// Shows a value without emitting edited(). Does nothing while the user is typing.
    void setValue(const Value& value);

signals:
    void edited();

private:
    /// Widens its box for a long one, such as a seed.
    void fitNumber();
    void take(Value value);
    void takeText();

    Value m_value;
    QCheckBox* m_switch = nullptr;
    QComboBox* m_list = nullptr;
    QSpinBox* m_number = nullptr;
    QLineEdit* m_text = nullptr;
    /// Whether the control shows something other than `m_value`.
    bool m_isStale = true;
};

} // namespace statewick
