from gkesmith.app import main

raise SystemExit(main())
