#include "editor/widgets/swatch_row.h"

#include "editor/theme/theme.h"
#include "editor/widgets/flow_layout.h"
#include "editor/widgets/qt_strings.h"

#include <QAbstractButton>
#include <QPainter>

namespace statewick {
namespace {

/// Its object name is that of its colour.
class SwatchButton : public QAbstractButton {
public:
    QSize sizeHint() const override { return {26, 26}; }

protected:
    /// The chart says which is marked, not the click.
    void nextCheckState() override {}

    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF centre = QRectF(rect()).center();
        if (isChecked() || hasFocus()) {
            painter.setPen(QPen(hasFocus() ? theme().accent : theme().text, 1.5,
                                isChecked() ? Qt::SolidLine : Qt::DotLine));
            painter.drawEllipse(centre, 11.5, 11.5);
        }
        const QColor colour = colourNamed(objectName().toStdString());
        painter.setPen(QPen(colour.isValid() ? colour : theme().mutedText, 1.2));
        painter.setBrush(colour.isValid() ? colour : theme().card);
        painter.drawEllipse(centre, 8, 8);
        if (!colour.isValid()) {
            painter.drawLine(centre + QPointF(-5.5, 5.5), centre + QPointF(5.5, -5.5));
        }
    }
};

} // namespace

SwatchRow::SwatchRow() {
    new FlowLayout(this);
    addSwatch({}, tr("No colour"));
    for (const NamedColour& colour : namedColours()) {
        addSwatch(colour.name, colour.title);
    }
}

void SwatchRow::addSwatch(const QString& name, const QString& title) {
    auto* button = new SwatchButton;
    button->setObjectName(name);
    button->setAccessibleName(title);
    button->setToolTip(title);
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    connect(button, &QAbstractButton::clicked, this, [this, name] { emit chosen(name); });
    layout()->addWidget(button);
}

void SwatchRow::showColour(const std::optional<std::string>& name) {
    for (QAbstractButton* button : findChildren<QAbstractButton*>()) {
        button->setChecked(name && button->objectName() == toQString(*name));
    }
}

} // namespace statewick
