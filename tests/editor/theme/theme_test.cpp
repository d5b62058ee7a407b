#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QFontInfo>

#include <cmath>

using namespace statewick;
using namespace statewick::test;

class ThemeTest : public QObject {
    Q_OBJECT

    /// As WCAG 2 defines it.
    static double contrast(const QColor& first, const QColor& second) {
        const auto linear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        const auto luminance = [&](const QColor& colour) {
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
                   0.0722 * linear(colour.blueF()) + 0.05;
        };
        return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
    }

private slots:
    void textIsLegibleInBothThemes() {
        for (const Theme& colours : {lightTheme(), darkTheme()}) {
            for (const QColor& ink : {colours.text, colours.mutedText, colours.accent, colours.error,
                                      colours.warning, colours.hint, colours.success}) {
                QVERIFY2(contrast(ink, colours.panel) >= 4.5, qPrintable(ink.name()));
            }
            for (const QColor& ink : {colours.text, colours.guardText, colours.actionText}) {
                QVERIFY2(contrast(ink, colours.label) >= 4.5, qPrintable(ink.name()));
            }
        }
    }

    void everyIconIsDrawnAtTheSizeAskedFor() {
        const std::vector<std::string> files = sourceFiles("resources/icons", ".svg");
        QVERIFY(!files.empty());
        QImage blank(96, 96, QImage::Format_ARGB32_Premultiplied);
        blank.fill(Qt::transparent);
        for (const std::string& file : files) {
            const QString name = QFileInfo(QString::fromStdString(file)).baseName();
            const QImage image = icon(name).pixmap(blank.size(), 1.0).toImage();
            QCOMPARE(image.size(), blank.size());
            QVERIFY2(image != blank, qPrintable(name));
        }
        QVERIFY(icon("no-such-icon").isNull());
    }

    void anIconTakesTheColourGiven() {
        QCOMPARE(icon("final", Qt::red).pixmap(QSize(48, 48), 1.0).toImage().pixelColor(24, 24),
                 QColor(Qt::red));
    }

    void theBundledFontIsUsed() {
        QVERIFY(QFileInfo::exists(":/fonts/Inter-SemiBold.otf"));
        QCOMPARE(QFontInfo(interfaceFont()).family(), "Inter");
    }
};

STATEWICK_SUITE(ThemeTest)
#include "theme_test.moc"
