package dev.thaw.changelog.tables;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.DateUnitExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.schema.Column;

/** Parses a condition, within limits that keep the parser quick. */
final class SqlText {
  private static final int LONGEST = 100_000;
  private static final int DEEPEST = 32;
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|`([^`]*+)`");

  private SqlText() {}

  static Expression parse(String sql) {
    if (sql.isBlank() || sql.length() > LONGEST) {
      throw new IllegalArgumentException("it must have from 1 to " + LONGEST + " characters.");
    }
    try {
      requireShallow(sql);
      CCJSqlParser parser = CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(false);
      Expression condition = parser.Expression();
      Token next = parser.getNextToken();
      if (next.kind != CCJSqlParserConstants.EOF) {
        throw unexpected(next);
      }
      return condition;
    } catch (ParseException e) {
      throw e.currentToken == null || e.currentToken.next == null
          ? new IllegalArgumentException("it is not SQL.", e)
          : unexpected(e.currentToken.next);
    } catch (TokenMgrException e) {
      throw new IllegalArgumentException("it has an unclosed quote or a stray character.", e);
    }
  }

  /** Counts in tokens, so that brackets within text do not count. */
  private static void requireShallow(String sql) {
    CCJSqlParser lexer = CCJSqlParserUtil.newParser(sql);
    int depth = 0;
    for (Token token = lexer.getNextToken();
        token.kind != CCJSqlParserConstants.EOF;
        token = lexer.getNextToken()) {
      depth += token.image.equals("(") ? 1 : token.image.equals(")") ? -1 : 0;
      if (depth > DEEPEST) {
        throw new IllegalArgumentException("it nests more than " + DEEPEST + " brackets.");
      }
    }
  }

  private static IllegalArgumentException unexpected(Token token) {
    return new IllegalArgumentException(
        token.kind == CCJSqlParserConstants.EOF
            ? "it ends too soon."
            : ("it is not SQL from %s on, at character %d. Text goes in 'single quotes', and a name"
                    + " that is a keyword or has spaces in \"double quotes\".")
                .formatted(token.image, token.beginColumn));
  }

  /** An expression without the brackets around it. */
  static Expression unwrap(Expression expression) {
    return switch (expression) {
      case ExpressionList<?> list when list.size() == 1 -> unwrap(list.getFirst());
      // The parser takes a column named day or year for a unit of time.
      case DateUnitExpression unit -> new Column(unit.toString().toLowerCase(Locale.ROOT));
      default -> expression;
    };
  }

  /** A column's path, with a dot between the names. */
  static String unquoted(Column column) {
    return QUOTED
        .matcher(column.getFullyQualifiedName())
        .replaceAll(name ->
            Matcher.quoteReplacement(
                name.group(1) == null ? name.group(2) : name.group(1).replace("\"\"", "\"")));
  }
}
