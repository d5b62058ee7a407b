#pragma once

#include <QHBoxLayout>
#include <QWidget>

namespace statewick {

/// A row of controls on a rounded plate, lying on the canvas.
class FloatingBar : public QWidget {
public:
    explicit FloatingBar(QWidget& parent);

protected:
    QHBoxLayout& row() { return *m_row; }
    void paintEvent(QPaintEvent* event) override;

private:
    QHBoxLayout* m_row;
};

} // namespace statewick
