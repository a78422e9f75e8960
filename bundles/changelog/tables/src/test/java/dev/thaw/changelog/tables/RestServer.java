package dev.thaw.changelog.tables;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.ParserContext;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Iceberg's own REST server on loopback, with a door to guard and answers to amend. */
final class RestServer {
  final AtomicInteger signIns = new AtomicInteger();
  volatile Predicate<String> admits = _ -> true;
  volatile UnaryOperator<LoadTableResponse> amend = response -> response;
  private final Server jetty =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  private final int port;

  RestServer(Catalog backend) throws Exception {
    RESTCatalogAdapter adapter =
        new RESTCatalogAdapter(backend) {
          @Override
          protected <T extends RESTResponse> T execute(
              HTTPRequest request,
              Class<T> type,
              Consumer<ErrorResponse> errors,
              Consumer<Map<String, String>> headers,
              ParserContext context) {
            T response = super.execute(request, type, errors, headers, context);
            return response instanceof LoadTableResponse table
                ? type.cast(amend.apply(table))
                : response;
          }
        };
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(new Guarded(adapter), "/*");
    jetty.setHandler(context);
    jetty.start();
    ServerConnector connector = (ServerConnector) jetty.getConnectors()[0];
    port = connector.getLocalPort();
    connector.setPort(port);
  }

  String uri() {
    return "http://127.0.0.1:" + port;
  }

  void start() throws Exception {
    jetty.start();
  }

  void stop() throws Exception {
    jetty.stop();
  }

  @SuppressWarnings("serial")
  private final class Guarded extends RESTCatalogServlet {
    Guarded(RESTCatalogAdapter adapter) {
      super(adapter);
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws IOException, ServletException {
      String authorization = String.valueOf(request.getHeader("Authorization"));
      if (request.getRequestURI().endsWith("/oauth/tokens")) {
        signIns.incrementAndGet();
      } else if (!admits.test(authorization)) {
        response.setStatus(401);
        response
            .getWriter()
            .print(
                "{\"error\":{\"code\":401,\"type\":\"NotAuthorizedException\",\"message\":\"Refused "
                    + authorization
                    + "\"}}");
        return;
      }
      super.service(request, response);
    }
  }
}
