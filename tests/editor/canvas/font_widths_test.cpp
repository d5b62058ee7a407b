#include "core/drawing/font_widths.h"
#include "editor/painting/painting.h"
#include "tests/support/suite.h"

#include <QRawFont>

using namespace statewick;

class FontWidthsTest : public QObject {
    Q_OBJECT

private slots:
    void theTableMatchesTheBundledFonts() {
        const std::pair<char16_t, char16_t> ranges[] = {
            {0x20, 0x7E}, {0xA0, 0x17F}, {0x386, 0x3CE}, {0x400, 0x45F}, {0x2010, 0x2026}};
        for (const bool isBold : {false, true}) {
            const QRawFont font(QString(":/fonts/Inter-%1.otf").arg(isBold ? "SemiBold" : "Regular"), 1000,
                                QFont::PreferNoHinting);
            QVERIFY(font.isValid());
            for (const auto& [first, last] : ranges) {
                for (char16_t character = first; character <= last; ++character) {
                    const double advance =
                        font.advancesForGlyphIndexes(font.glyphIndexesForString(QChar(character))).at(0).x();
                    QVERIFY2(!font.supportsCharacter(QChar(character)) ||
                                 std::abs(advance - advanceOf(character, isBold)) <= 1,
                             qPrintable(QString::number(character, 16)));
                }
            }
        }
    }

    void theCanvasSetsTextAsWideAsTheCoreSays() {
        for (const TextStyle style : {TextStyle::Name, TextStyle::Trigger, TextStyle::Action}) {
            for (const char* text : {"AVATAR, To Wave", "[hp <= 0] / x -> office != 1", "Привет, Größe…"}) {
                const double painted = QFontMetricsF(canvasFont(style)).horizontalAdvance(QString(text));
                QVERIFY2(std::abs(painted - textWidth(text, style)) <= 1.5, text);
            }
        }
    }
};

STATEWICK_SUITE(FontWidthsTest)
#include "font_widths_test.moc"
