#include "editor/inspector/value_input.h"

#include "core/tuning/value_text.h"
#include "editor/inspector/int_box.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/quiet_wheel.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace statewick {
namespace {

constexpr int controlWidth = 104;

} // namespace

ValueInput::ValueInput(const std::string& name, const Value& value, const std::vector<std::string>& choices)
    : m_value(value) {
    QWidget* control = nullptr;
    if (!choices.empty()) {
        control = m_list = new QuietComboBox;
        for (const std::string& choice : choices) {
            m_list->addItem(toQString(choice));
        }
        connect(m_list, &QComboBox::activated, this, [this, choices](int index) { take(choices[index]); });
    } else if (value.type() == Type::Bool) {
        control = m_switch = new QCheckBox;
        connect(m_switch, &QCheckBox::clicked, this, [this](bool on) { take(on); });
    } else if (value.type() == Type::Int) {
        control = m_number = new IntBox;
        connect(m_number, &QSpinBox::valueChanged, this, [this](int number) {
            fitNumber();
            take(number);
        });
    } else {
        control = m_text = new QLineEdit;
        m_text->setPlaceholderText(value.type() == Type::Agent ? tr("nobody") : QString());
        connect(m_text, &QLineEdit::editingFinished, this, &ValueInput::takeText);
    }
    control->setAccessibleName(toQString(name));
    if (!m_switch) {
        control->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        control->setFixedWidth(controlWidth);
    }
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins({});
    line->addWidget(new ElidedLabel(toQString(name)), 1);
    line->addWidget(control);
    setValue(value);
}

void ValueInput::setValue(const Value& value) {
    const bool isTyping =
        (m_text && m_text->hasFocus() && m_text->isModified()) ||
        (m_number && m_number->hasFocus() && m_number->cleanText() != QString::number(m_number->value()));
    if (isTyping || (value == m_value && !m_isStale)) {
        return;
    }
    m_value = value;
    m_isStale = false;
    if (m_list) {
        m_list->setCurrentIndex(m_list->findText(toQString(value.text())));
    } else if (m_switch) {
        m_switch->setChecked(value.asBool());
    } else if (m_number) {
        const QSignalBlocker quiet(m_number);
        m_number->setValue(value.asInt());
        fitNumber();
    } else {
        const Json json = toJson(value);
        m_text->setText(toQString(value.type() == Type::Float ? toLiteral(value) : valueToText(json)));
        // Of a long number, the first digits matter.
        m_text->setCursorPosition(0);
        setStyleFlag(*m_text, "invalid", false);
    }
}

void ValueInput::fitNumber() {
    constexpr int paddingAndArrows = 44;
    m_number->setFixedWidth(std::max(
        controlWidth, m_number->fontMetrics().horizontalAdvance(m_number->text()) + paddingAndArrows));
}

void ValueInput::take(Value value) {
    m_value = std::move(value);
    emit edited();
}

void ValueInput::takeText() {
    if (!m_text->isModified()) {
        return;
    }
    const Result<Json> json = valueFromText(m_text->text().toStdString(), m_value.type());
    setStyleFlag(*m_text, "invalid", !json);
    m_text->setToolTip(json ? QString() : plainToolTip(toQString(json.error().message)));
    if (const std::optional<Value> value = json ? valueFromJson(*json, m_value.type()) : std::nullopt) {
        m_text->setModified(false);
        take(*value);
    }
}

} // namespace statewick
