#pragma once

#include <QComboBox>
#include <QSpinBox>
#include <QWheelEvent>

namespace statewick {

/// A control that leaves the wheel to the panel around it: scrolling past must not change a value.
template <class Control>
class QuietWheel : public Control {
public:
    QuietWheel() {
        this->setFocusPolicy(Qt::StrongFocus);
        this->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

using QuietComboBox = QuietWheel<QComboBox>;
using QuietSpinBox = QuietWheel<QSpinBox>;

} // namespace statewick
