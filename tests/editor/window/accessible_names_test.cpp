#include "tests/editor/support/window_tour.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QAccessible>

using namespace statewick::test;

class AccessibleNamesTest : public QObject {
    Q_OBJECT

    /// A widget with a proxy, such as a view's viewport, is part of the control that takes the focus.
    static bool isControl(const QWidget& widget) {
        return qobject_cast<const QAbstractButton*>(&widget) ||
               (widget.focusPolicy() != Qt::NoFocus && !widget.focusProxy());
    }

    static QString nameReadOut(QWidget& widget) {
        // Some of Qt's interfaces read out the value, such as a combo box's choice, in place of the name.
        const bool isNamedByItsText = qobject_cast<QAbstractButton*>(&widget) != nullptr;
        return isNamedByItsText ? QAccessible::queryAccessibleInterface(&widget)->text(QAccessible::Name)
                                : widget.accessibleName();
    }

private slots:
    void everyControlInEveryModeHasAName() {
        QStringList nameless;
        QSet<QString> names;
        tourTheWindow([&](const QString& mode, QWidget& widget) {
            if (!isControl(widget)) {
                return;
            }
            names.insert(nameReadOut(widget));
            if (nameReadOut(widget).trimmed().isEmpty()) {
                nameless.append(QString("%1 in %2, in %3")
                                    .arg(widget.metaObject()->className(),
                                         widget.parent()->metaObject()->className(), mode));
            }
        });
        nameless.removeDuplicates();
        QVERIFY2(nameless.isEmpty(), qPrintable(nameless.join('\n')));
        for (const char* name : {"Examples", "Canvas", "Only if", "Cell: From", "Cell: Event",
                                 "Matrix of states and events", "Gestures", "Event log"}) {
            QVERIFY2(names.contains(name), name);
        }
    }
};

STATEWICK_SUITE(AccessibleNamesTest)
#include "accessible_names_test.moc"
